package jit

import (
	"runtime"
	"unsafe"
)

// Code is routines in memory that can be run, and is never again written.
// The memory is freed once the Code is unreachable, so a caller must hold it until its call returns.
type Code struct {
	Entries []uintptr // the address of each routine
}

// Compile returns the code for some routines. It fails where the system will not run code that a program has made.
func Compile(routines ...*Routine) (*Code, error) {
	const cacheLine = 64
	var text []byte
	code := new(Code)
	for _, r := range routines {
		text = append(text, make([]byte, -len(text)&(cacheLine-1))...)
		code.Entries = append(code.Entries, uintptr(len(text)))
		var err error
		if text, err = r.assemble(text); err != nil {
			return nil, err
		}
	}
	memory, err := allocate(len(text))
	if err != nil {
		return nil, err
	}
	copy(memory, text)
	if err := makeExecutable(memory); err != nil {
		free(memory)
		return nil, err
	}
	for i := range code.Entries {
		code.Entries[i] += uintptr(unsafe.Pointer(&memory[0]))
	}
	runtime.AddCleanup(code, free, memory)
	return code, nil
}
