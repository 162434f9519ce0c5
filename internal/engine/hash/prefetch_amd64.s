//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// func prefetchBuckets(slots []uint32, probes []probe)
TEXT ·prefetchBuckets(SB), NOSPLIT, $0-48
	MOVQ slots_base+0(FP), SI
	MOVQ probes_base+24(FP), DI
	MOVQ probes_len+32(FP), CX
	JMP  more

next:
	MOVL       probe_slot(DI), AX
	PREFETCHT0 (SI)(AX*4)
	ADDQ       $probe__size, DI

more:
	DECQ CX
	JGE  next
	RET

// func vectorGuess(t *table, guesses []id, probes []probe, chunks unsafe.Pointer, itemBytes uintptr)
TEXT ·vectorGuess(SB), NOSPLIT, $0-72
	MOVQ         t+0(FP), AX
	MOVQ         table_slots(AX), SI
	VPBROADCASTD table_mask(AX), Y0
	MOVL         table_mask(AX), R8
	MOVQ         guesses_base+8(FP), BX
	MOVQ         probes_base+32(FP), DI
	MOVQ         probes_len+40(FP), CX
	MOVQ         chunks+56(FP), R9
	MOVQ         itemBytes+64(FP), R10
	XORL         R11, R11
	JMP          more

next:
	// DX gets the first slot with the tag, and R12 the first that is free.
	MOVL         probe_slot(DI), AX
	VPBROADCASTD probe_tag(DI), Y1
	VMOVDQU      (SI)(AX*4), Y2
	VMOVMSKPS    Y2, R12
	NOTL         R12
	TZCNTL       R12, R12
	VPANDN       Y2, Y0, Y2
	VPCMPEQD     Y1, Y2, Y2
	VMOVMSKPS    Y2, R13
	TZCNTL       R13, DX

	// With such a slot, its number is the guess. With none, the probe skips the slots in use.
	ANDL    $(const_bucketSize-1), DX
	ADDL    AX, DX
	MOVL    (SI)(DX*4), DX
	ANDL    R8, DX
	TESTL   R13, R13
	CMOVLEQ R11, DX
	CMOVLNE R11, R12
	MOVL    DX, (BX)
	ADDL    R12, AX
	MOVL    AX, probe_slot(DI)

	// The item may lie in two cache lines. A chunk is a slice, of three words.
	MOVL       DX, AX
	SHRL       $const_chunkBits, AX
	LEAQ       (AX)(AX*2), AX
	ANDL       $(const_chunkSize-1), DX
	IMULQ      R10, DX
	ADDQ       (R9)(AX*8), DX
	PREFETCHT0 (DX)
	PREFETCHT0 -1(DX)(R10*1)
	ADDQ       $4, BX
	ADDQ       $probe__size, DI

more:
	DECQ CX
	JGE  next
	VZEROUPPER
	RET
