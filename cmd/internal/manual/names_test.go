//go:build cgo

package manual

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// otherNames lists what looks like an exported name of ours in the manual, and is not.
const otherNames = "Fragment CFBundleExecutable NSHighResolutionCapable NewWebGL"

func TestNamesInProseExist(t *testing.T) {
	api := newAPI(loadPackages(t))
	pages := readPages(t, "README.md", "docs/*.md")
	for _, page := range pages {
		if page.Path == "docs/architecture.md" { // It speaks of unexported names.
			continue
		}
		for i, line := range page.Prose {
			for _, name := range api.unknownIn(line) {
				t.Errorf("%s:%d: there is no %s", page.Path, i+1, name)
			}
		}
	}

	const line = "`Set` `sys.Set(id, p)` `Group.Clip` `render.Add` `Paintbrush` `Group.Zoom` `render.Props` `e.Paintbrush()`"
	if got, want := api.unknownIn(line), []string{"Paintbrush", "Group.Zoom", "render.Props", "e.Paintbrush"}; !slices.Equal(got, want) {
		t.Errorf("the unknown names are %q, want %q", got, want)
	}
}

// api is the exported names of some packages.
type api struct {
	names map[string]bool
	// members has the names inside each package and each type.
	members map[string][]string
}

func newAPI(packages packages) api {
	a := api{map[string]bool{}, map[string][]string{}}
	for _, name := range strings.Fields(otherNames) {
		a.names[name] = true
	}
	for _, p := range packages.byName {
		for _, name := range p.Scope().Names() {
			a.add(p.Name(), name)
			if object, isType := p.Scope().Lookup(name).(*types.TypeName); isType && object.Exported() {
				a.addMembers(name, object.Type())
			}
		}
	}
	return a
}

func (a api) add(owner, name string) {
	a.names[name] = true
	a.members[owner] = append(a.members[owner], name)
}

func (a api) addMembers(owner string, t types.Type) {
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			a.add(owner, method.Obj().Name())
		}
	}
	if fields, isStruct := t.Underlying().(*types.Struct); isStruct {
		for field := range fields.Fields() {
			a.add(owner, field.Name())
			if field.Embedded() {
				a.addMembers(owner, field.Type())
			}
		}
	}
}

// unknownIn returns the spans of code in a line that begin with an exported name which does not exist.
func (a api) unknownIn(line string) []string {
	name := regexp.MustCompile(`^((?:[a-z]\w*\.)?[A-Z][a-z]\w*(?:\.[A-Z]\w*)*)(?:$|[({:])`)
	var unknown []string
	for _, span := range regexp.MustCompile("`([^`]*)`").FindAllStringSubmatch(line, -1) {
		if match := name.FindStringSubmatch(span[1]); match != nil && !a.has(strings.Split(match[1], ".")) {
			unknown = append(unknown, match[1])
		}
	}
	return unknown
}

// has reports whether the parts of a dotted name exist. A first part in lower case may be a variable.
func (a api) has(parts []string) bool {
	if members, isOwner := a.members[parts[0]]; isOwner && len(parts) > 1 && !slices.Contains(members, parts[1]) {
		return false
	}
	return !slices.ContainsFunc(parts, func(part string) bool { return token.IsExported(part) && !a.names[part] })
}
