package text_test

import (
	"fmt"
	"log"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

func Example() {
	sys := drawable.NewSystem()
	texts := text.NewCache(sys)
	defer texts.Release()

	speech := texts.New()
	style := text.Style{Wrap: 120, Align: text.Center, Outline: 1}
	if err := speech.Set("I wonder what lies behind that door.", style); err != nil {
		log.Fatal(err)
	}
	// The middle of its bottom edge goes above the speaker's head.
	if err := speech.Place(drawable.Props{X: 160, Y: 90, OriginX: 0.5, OriginY: 1}); err != nil {
		log.Fatal(err)
	}
	if err := speech.Reveal(8); err != nil {
		log.Fatal(err)
	}
	width, height := speech.Size()
	fmt.Println(speech.Len(), "letters in", width, "by", height)
	// Output: 36 letters in 110 by 60
}
