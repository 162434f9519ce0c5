//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// func vectorProbe(mask uint32, lookups *lookup, keys []key) (count int)
TEXT ·vectorProbe(SB), NOSPLIT, $0-48
	MOVQ lookups+8(FP), DI
	MOVQ keys_base+16(FP), SI
	MOVQ keys_len+24(FP), CX
	MOVQ $const_firstSalt, R8
	MOVQ $const_secondSalt, R9

	// R10 keeps the bits of a probe, whose slot is the low half, and R11 is the top bit of its tag.
	MOVL mask+0(FP), R10
	MOVL R10, AX
	ANDL $~(const_bucketSize-1), R10
	NOTL AX
	SHLQ $32, AX
	ORQ  AX, R10
	MOVQ $(1<<63), R11
	XORL BX, BX
	JMP  more

next:
	MOVQ    key_north(SI), AX
	MOVQ    key_south(SI), DX
	LEAQ    lookup__size(DI), R12
	MOVQ    AX, R13
	ORQ     DX, R13
	CMOVQEQ DI, R12
	XORQ    R8, AX
	XORQ    R9, DX
	MULQ    DX
	XORQ    DX, AX
	ROLQ    $32, AX
	ANDQ    R10, AX
	ORQ     R11, AX
	MOVQ    AX, lookup_probe(DI)
	MOVL    BX, lookup_index(DI)
	MOVQ    R12, DI
	ADDQ    $key__size, SI
	INCQ    BX

more:
	CMPQ BX, CX
	JB   next
	SUBQ lookups+8(FP), DI
	SHRQ $4, DI
	MOVQ DI, count+40(FP)
	RET

// PREFETCH_ITEM prefetches the item numbered DX, which may lie in two cache lines.
// R9 has the chunks, and R10 the bytes of an item.
#define PREFETCH_ITEM \
	MOVL       DX, AX                   \
	SHRL       $const_chunkBits, AX     \
	ANDL       $(const_chunkSize-1), DX \
	IMULL      R10, DX                  \
	ADDQ       (R9)(AX*8), DX           \
	PREFETCHT0 (DX)                     \
	PREFETCHT0 -1(DX)(R10*1)

// func vectorGuess(t *table, lookups []lookup, keys *key, chunks unsafe.Pointer, itemBytes uintptr)
TEXT ·vectorGuess(SB), NOSPLIT, $0-56
	MOVQ         lookups_len+16(FP), CX
	TESTQ        CX, CX
	JZ           none
	MOVQ         t+0(FP), AX
	MOVQ         table_slots(AX), SI
	VPBROADCASTD table_mask(AX), Y0
	MOVL         table_mask(AX), R8
	MOVQ         lookups_base+8(FP), DI
	MOVQ         keys+32(FP), R11
	MOVQ         chunks+40(FP), R9
	MOVQ         itemBytes+48(FP), R10

	MOVL    $const_prefetchDepth, DX
	CMPQ    CX, DX
	CMOVQLT CX, DX
	MOVQ    DI, BX

firstBuckets:
	MOVL       probe_slot(BX), AX
	PREFETCHT0 (SI)(AX*4)
	ADDQ       $lookup__size, BX
	DECQ       DX
	JNZ        firstBuckets

next:
	// Past the end of the list, this prefetches the lookup's own bucket again.
	LEAQ       (const_prefetchDepth*lookup__size)(DI), BX
	CMPQ       CX, $const_prefetchDepth
	CMOVQLE    DI, BX
	MOVL       probe_slot(BX), AX
	PREFETCHT0 (SI)(AX*4)

	// The first slot with the tag has the guess.
	MOVL         probe_slot(DI), AX
	VPBROADCASTD probe_tag(DI), Y1
	VMOVDQU      (SI)(AX*4), Y2
	VPANDN       Y2, Y0, Y3
	VPCMPEQD     Y1, Y3, Y3
	VMOVMSKPS    Y3, DX
	TZCNTL       DX, DX
	JCS          absent
	ADDL         AX, DX
	MOVL         (SI)(DX*4), DX
	ANDL         R8, DX
	MOVL         DX, lookup_node(DI)
	PREFETCH_ITEM

more:
	ADDQ $lookup__size, DI
	DECQ CX
	JNZ  next
	VZEROUPPER

none:
	RET

absent:
	// The probe skips the slots in use, which have their top bits set. That may bring it to the next bucket.
	VMOVMSKPS  Y2, DX
	NOTL       DX
	TZCNTL     DX, DX
	ADDL       DX, AX
	MOVL       AX, probe_slot(DI)
	PREFETCHT0 (SI)(AX*4)
	MOVL       $0, lookup_node(DI)
	TESTQ      R11, R11
	JZ         more
	MOVL       lookup_index(DI), BX
	SHLQ       $4, BX
	MOVL       0(R11)(BX*1), DX
	PREFETCH_ITEM
	MOVL       4(R11)(BX*1), DX
	PREFETCH_ITEM
	MOVL       8(R11)(BX*1), DX
	PREFETCH_ITEM
	MOVL       12(R11)(BX*1), DX
	PREFETCH_ITEM
	JMP        more

// func vectorInsert(t *table, probes []probe, first uint32)
TEXT ·vectorInsert(SB), NOSPLIT, $0-36
	MOVQ t+0(FP), AX
	MOVQ table_slots(AX), SI
	MOVL table_mask(AX), R8
	MOVQ probes_base+8(FP), DI
	MOVQ probes_len+16(FP), CX
	MOVL first+32(FP), R9

next:
	MOVL       (const_prefetchDepth*probe__size+probe_slot)(DI), AX
	PREFETCHT0 (SI)(AX*4)
	MOVL       probe_slot(DI), AX
	MOVL       probe_tag(DI), BX
	TESTL      BX, BX
	JZ         more
	ORL        R9, BX

bucket:
	// DX gets the number of slots in use.
	VMOVDQU   (SI)(AX*4), Y0
	VMOVMSKPS Y0, DX
	NOTL      DX
	TZCNTL    DX, DX
	ADDL      DX, AX
	ANDL      R8, AX
	CMPL      DX, $const_bucketSize
	JEQ       bucket
	MOVL      BX, (SI)(AX*4)

more:
	ADDQ $probe__size, DI
	INCL R9
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET
