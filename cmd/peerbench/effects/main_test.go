package main

import (
	"image"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/software"
)

func TestContestTellsWhetherThePicturesAgree(t *testing.T) {
	pictures := newPictures()
	drawing := func(pictures [2]*image.NRGBA) contender {
		m, err := newMultiplane(pictures, software.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	var table strings.Builder
	if err := contest(&table, drawing(pictures), drawing(pictures), 1); err != nil || strings.Count(table.String(), " 0\n") != len(workloads()) {
		t.Errorf("equal contenders give %v and the table\n%s", err, &table)
	}
	table.Reset()
	err := contest(&table, drawing(pictures), drawing([2]*image.NRGBA{pictures[1], pictures[0]}), 1)
	if err == nil || strings.Count(table.String(), "WRONG") != len(workloads()) {
		t.Errorf("different pictures give %v and the table\n%s", err, &table)
	}
}
