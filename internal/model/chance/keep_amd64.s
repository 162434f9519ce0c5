//go:build !purego

#include "textflag.h"

// SPLAT puts a constant in each lane of a vector.
#define SPLAT(value, x, y) MOVQ $value, AX; VMOVQ AX, x; VPBROADCASTQ x, y

// SHIFT_XOR does Y0 ^= Y0 >> bits.
#define SHIFT_XOR(bits) VPSRLQ $bits, Y0, Y1; VPXOR Y1, Y0, Y0

// MULTIPLY does Y0 *= a constant, given its halves. AVX2 multiplies only 32 bits by 32.
#define MULTIPLY(low, high) \
	VPSRLQ   $32, Y0, Y1; \
	VPMULUDQ low, Y1, Y1; \
	VPMULUDQ high, Y0, Y2; \
	VPADDQ   Y2, Y1, Y1;  \
	VPSLLQ   $32, Y1, Y1; \
	VPMULUDQ low, Y0, Y0; \
	VPADDQ   Y1, Y0, Y0

// The rows of a group's words, counted from its first.
DATA rows<>+0(SB)/8, $0
DATA rows<>+8(SB)/8, $1
DATA rows<>+16(SB)/8, $2
DATA rows<>+24(SB)/8, $3
GLOBL rows<>(SB), RODATA|NOPTR, $32

// TOSS takes the toss at an offset from SI. Y0 and Y5 have the low and the high halves of the
// words' outputs, Y3 the undecided cells, and Y4 the sum of their changes.
#define TOSS(offset) \
	VPBROADCASTD (offset+0)(SI), Y1; \
	VPBROADCASTD (offset+4)(SI), Y2; \
	VPBROADCASTQ (offset+8)(SI), Y6; \
	VPMULUDQ     Y0, Y1, Y1;         \
	VPMULUDQ     Y5, Y2, Y2;         \
	VPSHUFD      $0xb1, Y2, Y2;      \
	VPXOR        Y2, Y1, Y1;         \
	VPAND        Y3, Y6, Y6;         \
	VPXOR        Y6, Y4, Y4;         \
	VPANDN       Y3, Y1, Y3

// func keepVectors(words *uint64, groups int, counter uint64, tosses *toss, count int)
TEXT ·keepVectors(SB), NOSPLIT, $0-40
	MOVQ   words+0(FP), DI
	MOVQ   groups+8(FP), CX
	MOVQ   tosses+24(FP), BX
	MOVQ   count+32(FP), R8
	MOVQ   R8, DX
	SHLQ   $4, DX
	ADDQ   BX, DX // the end of the tosses
	SPLAT(0xbf58476d1ce4e5b9, X10, Y10)
	VPSRLQ $32, Y10, Y11
	SPLAT(0x94d049bb133111eb, X12, Y12)
	VPSRLQ $32, Y12, Y13

	// Y8 has the counters of a group's words, and Y9 what they gain from one group to the next.
	SPLAT(0x9e3779b97f4a7c15, X9, Y9)
	VPSRLQ       $32, Y9, Y3
	VMOVDQU      rows<>(SB), Y0
	MULTIPLY(Y9, Y3)
	VPBROADCASTQ counter+16(FP), Y8
	VPADDQ       Y0, Y8, Y8
	VPSLLQ       $2, Y9, Y9

group:
	VMOVDQU (DI), Y3
	VPTEST  Y3, Y3
	JZ      next
	VPSRLQ  $30, Y8, Y0
	VPXOR   Y8, Y0, Y0
	MULTIPLY(Y10, Y11)
	SHIFT_XOR(27)
	MULTIPLY(Y12, Y13)
	SHIFT_XOR(31)
	VPSRLQ  $32, Y0, Y5
	VPXOR   Y4, Y4, Y4
	MOVQ    BX, SI
	CMPQ    R8, $8
	JLT     toss

	// Eight tosses decide most groups, and to stop sooner would be a branch that cannot be predicted.
	TOSS(0)
	TOSS(16)
	TOSS(32)
	TOSS(48)
	TOSS(64)
	TOSS(80)
	TOSS(96)
	TOSS(112)
	ADDQ $128, SI

test:
	VPTEST Y3, Y3
	JZ     decided
	CMPQ   SI, DX
	JEQ    decided

toss:
	TOSS(0)
	ADDQ $16, SI
	JMP  test

decided:
	VPANDN  Y4, Y3, Y4
	VMOVDQU Y4, (DI)

next:
	VPADDQ Y9, Y8, Y8
	ADDQ   $32, DI
	DECQ   CX
	JNZ    group
	VZEROUPPER
	RET
