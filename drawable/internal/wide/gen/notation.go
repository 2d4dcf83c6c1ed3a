package main

import (
	"math"
	"reflect"

	"github.com/multiplane2d/multiplane/drawable/internal/wide"
)

// The kernel is written as expressions over a vec, which has a word for each lane, and a mask,
// which has a truth for each. This file has the operations that are made of others.

func number(x float64) vec { return word(math.Float64bits(x)) }

const signBit = 1 << 63

func (a vec) abs() vec     { return a.and(word(signBit - 1)) }
func (a vec) negated() vec { return a.xor(word(signBit)) }

// field returns so many bits from the first on.
func (a vec) field(first, bits uint8) vec {
	if first != 0 {
		a = a.right(first)
	}
	if first+bits == 64 {
		return a
	}
	return a.and(word(1<<bits - 1))
}

// pack returns the low bits of a, with b above them.
func pack(a, b vec, bits uint8) vec { return a.field(0, bits).or(b.left(bits)) }

// rows gives the address of each lane's record.
type rows func(lane int) address

// from returns the same records from one of their words on.
func (r rows) from(word int) rows { return r.after(8 * word) }

func (r rows) after(bytes int) rows {
	return func(lane int) address { return r(lane).Offset(bytes) }
}

func offsetInJob(name string) int {
	job := reflect.TypeFor[wide.Job]()
	field, ok := job.FieldByName(name)
	if !ok {
		panic("a job has no field " + name)
	}
	if embedded := len(field.Index) > 1; embedded {
		return int(job.Field(field.Index[0]).Offset + field.Offset)
	}
	return int(field.Offset)
}
