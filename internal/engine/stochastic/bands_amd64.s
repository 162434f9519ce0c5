//go:build !purego

#include "textflag.h"

// The bands are too short for the processor to foresee, so each loop fetches the piece below its own, in order.
#define PIECE 2048

// LOAD puts two words of each of four bands in two vectors, one for each word. The
// bands start at a pointer, and are apart by R8 bytes. R9 is three times that.
#define LOAD(pointer, first, second) \
	VMOVDQU     (pointer), X0;                \
	VINSERTI128 $1, (pointer)(R8*2), Y0, Y0;  \
	VMOVDQU     (pointer)(R8*1), X1;          \
	VINSERTI128 $1, (pointer)(R9*1), Y1, Y1;  \
	VPUNPCKLQDQ Y1, Y0, first;                \
	VPUNPCKHQDQ Y1, Y0, second

// STORE writes a vector's three rows at DI, which are apart by R10 bytes, and moves on by R11.
#define STORE(left, middle, right) \
	VPSRLQ  $63, left, left;     \
	VPSLLQ  $1, middle, Y0;      \
	VPOR    left, Y0, Y0;        \
	VMOVDQU Y0, (DI);            \
	VMOVDQU middle, (DI)(R10*1); \
	VPSLLQ  $63, right, right;   \
	VPSRLQ  $1, middle, Y0;      \
	VPOR    right, Y0, Y0;       \
	VMOVDQU Y0, (DI)(R10*2);     \
	ADDQ    R11, DI

// CHANGES gives the cells that differ between the vectors at SI and DX, adds them to Y6, and moves on by R11.
#define CHANGES(changes) \
	VPXOR (SI), Y4, changes;      \
	VPXOR (DX), changes, changes; \
	VPAND Y5, changes, changes;   \
	VPOR  changes, Y6, Y6;        \
	ADDQ  R11, SI;                \
	ADDQ  R11, DX

// func layVectors(rows, middle *uint64, pairs, gap, stride, rowStride, bands int)
TEXT ·layVectors(SB), NOSPLIT, $0-56
	MOVQ rows+0(FP), DI
	MOVQ middle+8(FP), SI
	MOVQ pairs+16(FP), CX
	MOVQ gap+24(FP), R8
	SHLQ $3, R8
	LEAQ (R8)(R8*2), R9
	MOVQ stride+32(FP), DX
	SHLQ $3, DX
	MOVQ SI, AX
	SUBQ DX, AX // the column on the left
	ADDQ SI, DX // and that on the right
	MOVQ rowStride+40(FP), R10
	SHLQ $3, R10
	MOVQ bands+48(FP), R11
	SHLQ $3, R11
	LEAQ PIECE(DX), BX

pair:
	PREFETCHT0 (BX)
	ADDQ       $64, BX
	LOAD(AX, Y2, Y5)
	LOAD(SI, Y3, Y6)
	LOAD(DX, Y4, Y7)
	STORE(Y2, Y3, Y4)
	STORE(Y5, Y6, Y7)
	ADDQ $16, AX
	ADDQ $16, SI
	ADDQ $16, DX
	DECQ CX
	JNZ  pair
	VZEROUPPER
	RET

// func gatherChanges(out, rows *uint64, pairs, gap, rowStride, bands int, strobe, onBoard uint64) (found bool)
TEXT ·gatherChanges(SB), NOSPLIT, $0-65
	MOVQ         out+0(FP), DI
	MOVQ         rows+8(FP), SI
	MOVQ         pairs+16(FP), CX
	MOVQ         gap+24(FP), R8
	SHLQ         $3, R8
	LEAQ         (R8)(R8*2), R9
	MOVQ         rowStride+32(FP), DX
	LEAQ         (SI)(DX*8), DX // the cells as they were
	MOVQ         bands+40(FP), R11
	SHLQ         $3, R11
	VPBROADCASTQ strobe+48(FP), Y4
	VPBROADCASTQ onBoard+56(FP), Y5
	VPXOR        Y6, Y6, Y6
	LEAQ         PIECE(DI), BX

pair:
	PREFETCHT0   (BX)
	ADDQ         $64, BX
	CHANGES(Y0)
	CHANGES(Y3)
	VPUNPCKLQDQ  Y3, Y0, Y1
	VPUNPCKHQDQ  Y3, Y0, Y2
	VMOVDQU      X1, (DI)
	VMOVDQU      X2, (DI)(R8*1)
	VEXTRACTI128 $1, Y1, (DI)(R8*2)
	VEXTRACTI128 $1, Y2, (DI)(R9*1)
	ADDQ         $16, DI
	DECQ         CX
	JNZ          pair
	VPTEST       Y6, Y6
	SETNE        found+64(FP)
	VZEROUPPER
	RET

// func applyVectors(changes, before *uint64, groups int, strobe, onBoard uint64)
TEXT ·applyVectors(SB), NOSPLIT, $0-40
	MOVQ         changes+0(FP), DI
	MOVQ         before+8(FP), SI
	MOVQ         groups+16(FP), CX
	VPBROADCASTQ strobe+24(FP), Y4
	VPBROADCASTQ onBoard+32(FP), Y5

group:
	VPXOR   (SI), Y4, Y0
	VPAND   Y5, Y0, Y0
	VPXOR   (DI), Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	DECQ    CX
	JNZ     group
	VZEROUPPER
	RET
