package ags

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"testing"

	"github.com/multiplane2d/multiplane/drawable/finder"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// BenchmarkOpen sets Open beside the least that encoding/xml can spend on the
// same Game.agf, which is producing its tokens.
func BenchmarkOpen(b *testing.B) {
	for _, name := range []string{"krokus", "tumbleweed"} {
		fsys := os.DirFS(testenv.Data(b, "data", "ags", name))
		data := must(finder.Read(fsys, "Game.agf", maxXMLBytes))(b)
		b.Run(name+"/Open", func(b *testing.B) {
			for b.Loop() {
				must(Open(fsys))(b)
			}
		})
		b.Run(name+"/sprite-index", func(b *testing.B) {
			for b.Loop() {
				must(openSpriteSet(fsys, "acsprset.spr"))(b)
			}
		})
		b.Run(name+"/xml-tokens", func(b *testing.B) {
			for b.Loop() {
				decoder := newXMLDecoder(data)
				var err error
				for err == nil {
					_, err = decoder.RawToken()
				}
				if !errors.Is(err, io.EOF) {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkRoom(b *testing.B) {
	for _, game := range []struct {
		name string
		room int
	}{{"tumbleweed", 1}, {"autotest4", 1}, {"rellax", 1}, {"autotest363", 2}} {
		b.Run(game.name, func(b *testing.B) {
			p := openGame(b, game.name)
			for b.Loop() {
				must(p.Room(game.room))(b)
			}
		})
	}
}

func BenchmarkAllSprites(b *testing.B) {
	p := openGame(b, "krokus")
	for b.Loop() {
		for _, slot := range p.Sprites() {
			must(p.Sprite(slot, nil))(b)
		}
	}
}

func BenchmarkSpritesFromOneSource(b *testing.B) {
	var listed string
	for slot := range 200 {
		listed += fmt.Sprintf(`<Sprite Slot="%d" Width="32" Height="32"><Source><FileName>a.png</FileName><OffsetX>%[1]d</OffsetX></Source></Sprite>`, slot)
	}
	project := files{agfName: replaced(smallGameXML, `<Sprite Slot="2"/>`, listed), "a.png": encodePNG(image.NewNRGBA(image.Rect(0, 0, 1024, 1024)))}
	for b.Loop() {
		must(0, project.readAll())(b)
	}
}
