package gallery_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest/gallery"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStage(t testing.TB, e gallery.Effect, width, height int) *gallery.Stage {
	t.Helper()
	s, err := e.NewStage(width, height)
	if err != nil {
		t.Fatalf("%s: %v\n%s", e.Name, err, e.Source)
	}
	return s
}

func frameOf(t testing.TB, e gallery.Effect, width, height int) *render.Frame {
	t.Helper()
	f, err := newStage(t, e, width, height).Next()
	check(t, err)
	return f
}

func shoot(t testing.TB, r render.Renderer, f *render.Frame) *image.RGBA {
	t.Helper()
	shot, err := render.Screenshot(r, f)
	check(t, err)
	return shot
}

func randomPrograms(count int, wild bool) (all []gallery.Effect) {
	if testing.Short() {
		count /= 4
	}
	for seed := range uint64(count) {
		all = append(all, gallery.Random(seed, wild))
	}
	return all
}

// kernelRenderers returns one for each instruction set that the processor has.
func kernelRenderers() (all []*software.Renderer) {
	for _, set := range []software.InstructionSet{software.AVX512, software.AVX2, software.NEON, software.Portable} {
		if r := (software.Options{InstructionSet: set}).New(); r.InstructionSet() == set {
			all = append(all, r)
		}
	}
	return all
}

func kernelsAgreeWithPlain(t *testing.T, effects []gallery.Effect, width, height int) (hashOfAll uint32) {
	hash := crc32.NewIEEE()
	for _, e := range effects {
		f := frameOf(t, e, width, height)
		want := shoot(t, software.Options{Plain: true}.New(), f)
		for _, r := range kernelRenderers() {
			if !bytes.Equal(shoot(t, r, f).Pix, want.Pix) {
				t.Errorf("%s differs between %s and the plain renderer:\n%s", e.Name, r.InstructionSet(), e.Source)
			}
		}
		hash.Write(want.Pix)
	}
	return hash.Sum32()
}

// The hash holds every processor to the same bytes, and changes only if users' pictures do.
func TestEffectsAreTheSameOnEveryKernel(t *testing.T) {
	effects := gallery.Effects()
	for seed := range uint64(20) {
		effects = append(effects, gallery.Random(1000+seed, true))
	}
	if got, want := kernelsAgreeWithPlain(t, effects, 53, 19), uint32(0x3170e291); got != want {
		t.Errorf("the hash of the pictures is %#x, want %#x", got, want)
	}
}

func TestRandomProgramsAreTheSameOnEveryKernel(t *testing.T) {
	kernelsAgreeWithPlain(t, append(randomPrograms(100, false), randomPrograms(200, true)...), 19, 6)
}

// standAlone puts round a body the least that a renderer must.
func standAlone(version string, s *render.Shader, body string) string {
	text := "#version " + version + `
precision highp float;
precision highp int;
struct Image { ivec2 size; };
struct Fragment { vec4 color; vec2 uv, position; Image source; float scale; };
vec4 texel(Image from, ivec2 at) { return vec4(at, from.size); }
vec4 smoothTexel(Image from, vec2 uv) { return vec4(uv, from.size); }
`
	for _, in := range s.Params() {
		text += fmt.Sprintf("uniform %s %s;\n", in.Type(), in.Identifier())
	}
	return text + body + "uniform Fragment given;\nout vec4 shaded;\nvoid main() { shaded = shade(given); }\n"
}

func TestGlslangAcceptsBothDialects(t *testing.T) {
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	effects := append(gallery.Effects(), languageCases()...)
	effects = append(append(effects, randomPrograms(40, false)...), randomPrograms(40, true)...)
	folder := t.TempDir()
	var files []string
	for i, e := range effects {
		s := newStage(t, e, 1, 1).Shader
		for version, body := range map[string]string{"330 core": s.Body(), "300 es": s.BodyES()} {
			files = append(files, filepath.Join(folder, fmt.Sprintf("%d-%s-%s.frag", i, e.Name, version[:3])))
			check(t, os.WriteFile(files[len(files)-1], []byte(standAlone(version, s, body)), 0o666))
		}
	}
	if said, err := exec.CommandContext(t.Context(), validator, files...).CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, said)
	}
}

func BenchmarkShaders(b *testing.B) {
	for _, r := range kernelRenderers() {
		for _, e := range gallery.Effects() {
			b.Run(string(r.InstructionSet())+"/"+e.Name, func(b *testing.B) {
				s := newStage(b, e, 1280, 720)
				for b.Loop() {
					f, err := s.Next()
					check(b, err)
					_, err = r.Draw(f)
					check(b, err)
				}
			})
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	effects := gallery.Effects()
	for i := 0; b.Loop(); i++ {
		_, err := render.NewShader(effects[i%len(effects)].Source)
		check(b, err)
	}
}
