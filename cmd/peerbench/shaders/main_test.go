//go:build cgo

package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func TestAllContendersDrawTheSamePicture(t *testing.T) {
	context, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	context.Close()
	effects, err := choose([]string{"blend-bands", "sepia"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := contest(&table, effects, "", 1); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`blend-bands .* 0\n +sepia .* 0\n$`).MatchString(table.String()) {
		t.Errorf("the table is\n%s", &table)
	}
}
