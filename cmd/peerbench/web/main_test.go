//go:build !js

package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		row, verdict string
		fails        bool
	}{
		{`"multiplane": 10, "pixi": 25`, "2.50  ", false},
		{`"multiplane": 10, "pixi": 15`, "1.50 MISS", false},
		{`"multiplane": 10, "pixi": 25, "difference": 0.1`, "WRONG", true},
	} {
		var r report
		if err := json.Unmarshal([]byte(`{"results": [{"workload": "moved", "count": 5, `+c.row+`}]}`), &r); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := r.print(&out); (err != nil) != c.fails || !strings.Contains(out.String(), c.verdict) {
			t.Errorf("%s gave %v and\n%s", c.row, err, &out)
		}
	}
}
