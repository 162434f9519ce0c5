package cli

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/windows"
)

func TestTheConsoleIsToldToObeyEscapeCodes(t *testing.T) {
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skipf("there is no console: %v", err)
	}
	defer console.Close()
	handle := windows.Handle(console.Fd())
	if err := windows.SetConsoleMode(handle, windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_WRAP_AT_EOL_OUTPUT); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("life", "--version")
	command.Stdout = console
	if err := command.Run(); err != nil {
		t.Fatal(err)
	}
	var mode uint32
	if err := windows.GetConsoleMode(handle, &mode); err != nil || mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 {
		t.Errorf("the console's mode is %#x (%v)", mode, err)
	}
}
