// Package shadercode is the instruction set that shaders are compiled to, for
// renderers that draw on the CPU. Games have no use for it, and it may change in any release.
//
// A [Program] shades a batch of pixels at once, one in each lane. Every value is a
// 32-bit word: a float, an integer, or a truth value with all its bits alike. A
// varying slot has a word for each lane, and a uniform slot one word for all of them.
// Most instructions combine the accumulator, which is as wide as a varying slot, with
// slots, and leave their result in it. A chain of operations thus needs no stores.
//
// Lanes never branch apart. Both arms of a condition are worked out and [Select]
// chooses between them, and [Skip] leaves out code that no lane needs.
//
// [Apply] defines the arithmetic. It leaves nothing to the processor, so that a
// shader gives the same bytes everywhere.
package shadercode
