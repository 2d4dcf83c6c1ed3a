package drawable

import (
	"reflect"
	"testing"

	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/drawable/internal/zorder"
)

func TestRecordsAreAsTheKernelReadsThem(t *testing.T) {
	if !wide.Available() {
		t.Skip("there is no kernel for this processor")
	}
	bit := func(word, bit int) int { return 64*word + bit }
	for typ, want := range map[reflect.Type]map[string]int{
		reflect.TypeFor[member](): {
			"": 8 * wide.MemberSize, "slot": 0, "quad": wide.QuadBit, "box": bit(1, 0),
			"uses": bit(2, 0), "shown": bit(2, wide.ShownBit), "special": bit(2, wide.SpecialBit), "group": bit(3, 0),
		},
		reflect.TypeFor[uses]():    {"features": 0, "blends": wide.BlendsBit},
		reflect.TypeFor[summary](): {"": 64, "factor": 0, "changed": wide.StampBit, "flags": wide.FlagsBit},
		reflect.TypeFor[placement](): {
			"": 8 * wide.HalfSize, "X": 0, "Y": bit(1, 0), "Z": bit(2, 0), "Image": bit(3, 0), "OriginX": bit(4, 0), "OriginY": bit(5, 0),
			"Tie": bit(7, 0), "Flip": bit(7, wide.FlipBit), "Blend": bit(7, wide.BlendBit),
		},
		reflect.TypeFor[style](): {
			"": 8 * wide.HalfSize, "Scale": 0, "ScaleX": bit(1, 0), "ScaleY": bit(2, 0), "Rotation": bit(3, 0), "PivotX": bit(4, 0), "PivotY": bit(5, 0),
		},
		reflect.TypeFor[images.Entry](): {"handle": 0, "src": bit(1, 0), "base": bit(2, 0), "isTarget": bit(2, wide.TargetBit), "ofPath": bit(2, wide.OfPathBit)},
		reflect.TypeFor[Particle](): {
			"": 8 * wide.ParticleSize, "X": 0, "Y": bit(1, 0), "Image": bit(2, 0), "Scale": bit(3, 0), "ScaleX": bit(4, 0), "ScaleY": bit(5, 0),
			"Rotation": bit(6, 0), "Opacity": bit(7, 0), "Color": bit(8, 0), "Flip": bit(8, wide.FlipBit), "Blend": bit(8, wide.ParticleBlendBit),
		},
		reflect.TypeFor[shapePart]():  {"": 8 * wide.PartSize, "quad": 0, "seen": wide.SeenBit},
		reflect.TypeFor[zorder.Key](): {"": 8 * wide.KeySize, "Z": 0, "Tie": bit(1, 0), "Born": bit(1, 32)},
	} {
		for name, want := range want {
			// The empty name stands for the end of the record.
			got := typ.Size()
			if name != "" {
				field, found := typ.FieldByName(name)
				if !found {
					t.Fatalf("%v has no field %s", typ, name)
				}
				got = field.Offset
			}
			if 8*int(got) != want {
				t.Errorf("%v has %q at bit %d, and the kernel looks at bit %d", typ, name, 8*got, want)
			}
		}
	}
}
