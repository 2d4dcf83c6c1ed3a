package drawable_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// scatter adds count 32x32 sprites, sorted by y, over a rectangle of the world.
func scatter(r rig, count int, left, width, height float64) ([]id, []props) {
	random, img := rand.New(rand.NewPCG(uint64(count), 5)), r.image(punched(chart(32, 32, 0)))
	ids, all := make([]id, count), make([]props, count)
	for i := range ids {
		y := random.Float64() * height
		all[i] = props{Image: img, X: left + random.Float64()*width, Y: y, Z: y}
		ids[i] = r.sprite(id{}, all[i])
	}
	return ids, all
}

// bySize runs a benchmark at each size, with a new system.
func bySize(b *testing.B, sizes []int, run func(b *testing.B, r rig, size int)) {
	for _, size := range sizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			run(b, newRig(b), size)
		})
	}
}

// The target: at 100,000, "set" takes at most three times as long as "copy".
func BenchmarkUnchangedPushes(b *testing.B) {
	sizes := []int{1000, 100_000}
	b.Run("copy", func(b *testing.B) {
		bySize(b, sizes, func(b *testing.B, r rig, size int) {
			_, all := scatter(r, size, 0, 1280, 720)
			to := make([]props, size)
			for b.Loop() {
				copy(to, all)
			}
		})
	})
	b.Run("set", func(b *testing.B) {
		bySize(b, sizes, func(b *testing.B, r rig, size int) {
			ids, all := scatter(r, size, 0, 1280, 720)
			for b.Loop() {
				for i, d := range ids {
					if err := r.Set(d, all[i]); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	})
}

// A camera scrolls over 1,000 moving sprites, beside a world of resting ones. The
// target: each size takes at most 1.2 times as long as the one before.
func BenchmarkRestingOffScreen(b *testing.B) {
	bySize(b, []int{10_000, 100_000, 1_000_000}, func(b *testing.B, r rig, size int) {
		side := 50 * math.Sqrt(float64(size))
		scatter(r, size, 2000, side, side)
		ids, all := scatter(r, 1000, 0, 1280, 720)
		s := looking(1280, 720, view{})
		r.rebuild(s, 3)
		for tick := 0; b.Loop(); tick++ {
			for i, d := range ids {
				p := all[i]
				p.Y += float64((tick + i) % 16)
				p.Z = p.Y
				r.ok(r.Set(d, p))
			}
			s.Views[0].Center = drawable.At(float64(640+tick%64), 360)
			r.frame(s)
		}
	})
}

func BenchmarkStillFrame(b *testing.B) {
	bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
		scatter(r, size, 0, 1280, 720)
		r.frame(looking(1280, 720))
		for b.Loop() {
			r.frame(looking(1280, 720))
		}
	})
}

// Each frame gives new depths to some of the sprites, all of which are on screen.
func BenchmarkSorting(b *testing.B) {
	for _, c := range []struct {
		name  string
		every int
		depth func(*rand.Rand) float64
	}{
		{"1% even", 100, func(r *rand.Rand) float64 { return 720 * r.Float64() }},
		{"all even", 1, func(r *rand.Rand) float64 { return 720 * r.Float64() }},
		{"all in 8 layers", 1, func(r *rand.Rand) float64 { return float64(r.IntN(8)) }},
		{"all skewed", 1, func(r *rand.Rand) float64 { return math.Exp(40 * r.Float64()) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
				ids, all := scatter(r, size, 0, 1280, 720)
				random, depths := rand.New(rand.NewPCG(6, 6)), make([]float64, size+64)
				for i := range depths {
					depths[i] = c.depth(random)
				}
				r.rebuild(looking(1280, 720), 2)
				for tick := 0; b.Loop(); tick++ {
					for i := 0; i < size; i += c.every {
						all[i].Z = depths[i+tick%64]
						r.ok(r.Set(ids[i], all[i]))
					}
					r.frame(looking(1280, 720))
				}
			})
		})
	}
}

// Every sprite under a point, with all of them on screen and in a world that rests.
func BenchmarkHit(b *testing.B) {
	for _, world := range []float64{720, 16384} {
		b.Run(fmt.Sprint("world of ", world), func(b *testing.B) {
			bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
				scatter(r, size, 0, world, world)
				s := looking(1280, 720)
				r.rebuild(s, 3)
				var hits []drawable.Hit
				for tick := 0; b.Loop(); tick++ {
					hits = r.AppendHits(hits[:0], s, float64(tick*37%720), float64(tick*91%720), drawable.ByPixel)
				}
			})
		})
	}
}

func BenchmarkAcquireAndRelease(b *testing.B) {
	bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
		ids, _ := scatter(r, size, 0, 1280, 720)
		for i := 0; b.Loop(); i = (i + 7919) % size {
			r.ok(r.Release(ids[i]))
			ids[i] = r.Acquire()
		}
	})
}

// This is loading a level: a new system, its sprites and its first two frames.
func BenchmarkLoading(b *testing.B) {
	bySize(b, []int{10_000, 1_000_000}, func(b *testing.B, _ rig, size int) {
		for b.Loop() {
			r, side := newRig(b), 50*math.Sqrt(float64(size))
			scatter(r, size, 0, side, side)
			r.rebuild(looking(1280, 720), 2)
		}
	})
}

func (r rig) dimmer() *render.Shader {
	shader, err := render.NewShader("uniform float level; vec4 shade(Fragment f) { return f.color * level; }")
	r.ok(err)
	return shader
}

// Each sprite has a material of its own, whose parameter changes in every frame.
func BenchmarkShaderParams(b *testing.B) {
	bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
		ids, _ := scatter(r, size, 0, 1280, 720)
		shader, materials := r.dimmer(), make([]drawable.Material, size)
		for i, d := range ids {
			materials[i] = must(r.AddMaterial(shader))
			r.ok(r.SetMaterial(d, materials[i]))
		}
		r.rebuild(looking(1280, 720), 2)
		for tick := 1; b.Loop(); tick++ {
			for _, m := range materials {
				check(r.SetParam(m, "level", float64(tick%64)/64))
			}
			r.frame(looking(1280, 720))
		}
	})
}

// All the drawables show one geometry of 64 triangles. In each frame either they turn, or it sways.
func BenchmarkSharedGeometry(b *testing.B) {
	for _, motion := range []string{"turn", "replace"} {
		b.Run(motion, func(b *testing.B) {
			bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
				var mesh drawable.Mesh
				for i := range 64 {
					x := float64(i) / 2
					mesh.Vertices = append(mesh.Vertices, drawable.Vertex{X: x, U: x}, drawable.Vertex{X: x + 0.5, U: x}, drawable.Vertex{X: x, Y: 32, U: x, V: 32})
				}
				g := must(r.AddGeometry(mesh))
				ids, all := scatter(r, size, 0, 1280, 720)
				for _, d := range ids {
					r.ok(r.SetShape(d, g))
				}
				r.rebuild(looking(1280, 720), 2)
				for tick := 1; b.Loop(); tick++ {
					if motion == "replace" {
						mesh.Vertices[2].X = float64(tick % 8)
						r.ok(r.ReplaceGeometry(g, mesh))
					} else {
						for i, d := range ids {
							all[i].Rotation = float64(tick % 360)
							check(r.Set(d, all[i]))
						}
					}
					r.frame(looking(1280, 720))
				}
			})
		})
	}
}

// Widgets of three parts with three shaders scroll by. This is what the promise costs a
// frame: what it saves is draw calls, in the OpenGL renderer.
func BenchmarkFlatten(b *testing.B) {
	for _, flatten := range []bool{false, true} {
		b.Run(fmt.Sprint(flatten), func(b *testing.B) {
			bySize(b, []int{100, 10_000}, func(b *testing.B, r rig, size int) {
				img := r.image(chart(6, 4, 0))
				var materials [3]drawable.Material
				for k := range materials {
					materials[k] = must(r.AddMaterial(r.dimmer()))
				}
				for i := range size {
					widget := r.group(id{}, props{X: float64(i % 125 * 9), Y: float64(i / 125 * 8)}, drawable.Group{Flatten: flatten})
					for k, m := range materials {
						r.ok(r.SetMaterial(r.sprite(widget, props{Image: img, X: float64(k), Y: float64(k)}), m))
					}
				}
				s := looking(1280, 720, view{})
				r.rebuild(s, 2)
				for tick := 1; b.Loop(); tick++ {
					s.Views[0].Center = drawable.At(float64(640-tick%64), 360)
					r.frame(s)
				}
			})
		})
	}
}

// Each sprite shows a render target of its own, and one thing moves in one of them.
func BenchmarkManyTargets(b *testing.B) {
	bySize(b, []int{100, 10_000}, func(b *testing.B, r rig, size int) {
		ids, all := scatter(r, size, 0, 1280, 720)
		var inside id
		for i, d := range ids {
			layer := r.group(id{}, props{}, drawable.Group{Offstage: true})
			inside = r.Add(layer, props{Image: all[i].Image})
			all[i].Image = r.target(looking(40, 40, view{Layers: []id{layer}}))
			r.ok(r.Set(d, all[i]))
		}
		for tick := 0; b.Loop(); tick++ {
			r.ok(r.Move(inside, float64(tick%8), 0, 0))
			r.frame(looking(1280, 720))
		}
	})
}
