//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(value, x, y) \
	MOVL         $value, AX; \
	VMOVD        AX, x;      \
	VPBROADCASTD x, y

// func whiteRowsAVX2(pix *render.Pixel, stride int, cells *int32, width, height int)
TEXT ·whiteRowsAVX2(SB), NOSPLIT, $0-40
	MOVQ pix+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ cells+16(FP), SI
	MOVQ width+24(FP), R9
	MOVQ height+32(FP), R10

	VPXOR  Y8, Y8, Y8
	SPLAT(const_wholeArea, X9, Y9)
	VPSRLD $1, Y9, Y10              // half of that, which rounds
	SPLAT(7, X11, Y11)              // the last lane
	SPLAT(0x01010101, X12, Y12)     // spreads a level to four channels

row:
	VPXOR Y0, Y0, Y0                // the sum of the cells so far, in every lane
	XORQ  CX, CX

eight:
	// Sum each half of the lanes from its left, and then add the lower half's total to the upper.
	VMOVDQU    (SI)(CX*4), Y1
	VMOVDQU    Y8, (SI)(CX*4)
	VPSLLDQ    $4, Y1, Y2
	VPADDD     Y2, Y1, Y1
	VPSLLDQ    $8, Y1, Y2
	VPADDD     Y2, Y1, Y1
	VPSHUFD    $0xff, Y1, Y2
	VPERM2I128 $0x08, Y2, Y2, Y2
	VPADDD     Y2, Y1, Y1
	VPERMD     Y1, Y11, Y3
	VPADDD     Y0, Y1, Y1
	VPADDD     Y3, Y0, Y0

	// This is level(clampedArea(sum)), in each channel.
	VPABSD  Y1, Y1
	VPMINUD Y9, Y1, Y1
	VPSLLD  $8, Y1, Y2
	VPSUBD  Y1, Y2, Y1
	VPADDD  Y10, Y1, Y1
	VPSRLD  $const_areaBits, Y1, Y1
	VPMULLD Y12, Y1, Y1
	VMOVDQU Y1, (DI)(CX*4)

	ADDQ $const_lanes, CX
	CMPQ CX, R9
	JLT  eight

	VMOVDQU Y8, (SI)(CX*4)
	LEAQ    (4*const_lanes)(SI)(CX*4), SI
	LEAQ    (DI)(R8*4), DI
	DECQ    R10
	JNZ     row

	VZEROUPPER
	RET
