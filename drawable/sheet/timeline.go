package sheet

import (
	"errors"
	"fmt"
	"slices"
)

// timeline relates the frames of an Aseprite export to those of its sprite. Tags and
// slice keys count the sprite's frames, and an export leaves some out if it is of
// one tag or ignores empty frames. Only the frames' names tell which.
type timeline struct {
	order   []int // the exported frames as Aseprite wrote them; the rest counts in this order
	numbers []int // in the sprite, of each exported frame
	tags    []span
}

// span is the exported frames from start up to end.
type span struct{ start, end int }

func newTimeline(f *fileJSON, names []string) (timeline, error) {
	t := timeline{numbers: make([]int, len(names))}
	for i := range t.numbers {
		t.numbers[i] = i
	}
	t.order = slices.Clone(t.numbers)
	tags := f.Meta.FrameTags
	if len(tags) == 0 && len(f.Meta.Slices) == 0 {
		return t, nil
	}
	// Programs that rewrite JSON may sort an object's keys, but leave a list alone.
	if len(f.Frames) > 0 && f.Frames[0].key != "" {
		sortByNumber(t.order, names)
		names = pick(names, t.order)
	}
	lastTagged := -1
	for _, tag := range tags {
		lastTagged = max(lastTagged, int(tag.To))
	}
	fits := lastTagged < len(names)
	parts, isDefault := defaultNames(names, tags)
	counted := span{0, len(names)} // the frames among which tags are looked up
	switch {
	case isDefault && parts[0].tag != "":
		t.followTagNames(parts, tags)
		return t, nil
	case isDefault && len(tags) > 0 && holdsSeveralSprites(parts):
		return t, errors.New("it has several sprites, and does not say which one each tag belongs to: export one sprite to a file, or leave out the tags")
	case fits && adjustsTags(string(f.Meta.Version)):
	case isDefault:
		counted = t.followDefaultNames(parts, lastTagged)
	case !t.followCustomNames(names, tags, fits):
		return t, errLeftOut(tags, len(names))
	}
	if mayBeRenumbered(t.numbers[:counted.end], tags) {
		return t, errLeftOut(tags, counted.end)
	}
	for _, tag := range tags {
		t.tags = append(t.tags, t.find(tag, counted))
	}
	return t, nil
}

func errLeftOut(tags []tagJSON, exported int) error {
	last := slices.MaxFunc(tags, func(a, b tagJSON) int { return int(a.To - b.To) })
	return fmt.Errorf("tag %.200q is frames %d to %d of the sprite, but %d were exported and their names do not say which: "+
		"export all frames without Ignore Empty, or use Split Tags with the default frame names", last.Name, last.From, last.To, exported)
}

// find returns those of some frames that a tag covers.
func (t *timeline) find(tag tagJSON, among span) span {
	numbers := t.numbers[among.start:among.end]
	start, _ := slices.BinarySearch(numbers, int(tag.From))
	end, _ := slices.BinarySearch(numbers, int(tag.To)+1)
	return span{among.start + start, among.start + end}
}

// adjustsTags reports whether a version of Aseprite made tags count the exported
// frames. That ended with 1.2.35 and 1.3-beta15.
func adjustsTags(version string) bool {
	var n int
	if _, err := fmt.Sscanf(version, "1.2.%d", &n); err == nil {
		return n < 35
	}
	if _, err := fmt.Sscanf(version, "1.3-beta%d", &n); err == nil {
		return n < 15
	}
	_, err := fmt.Sscanf(version, "1.1.%d", &n)
	return err == nil
}

// followTagNames reads an export of one tag, or with Split Tags. Its numbers count
// from the start of the tag in the name. A tag has the first series of its name, or
// else the frames of one that holds all of it.
func (t *timeline) followTagNames(parts []nameParts, tags []tagJSON) {
	byName := map[string][]span{}
	for _, s := range series(parts) {
		byName[parts[s.start].tag] = append(byName[parts[s.start].tag], s)
	}
	t.tags = make([]span, len(tags))
	var widest tagJSON
	var widestFrames span
	taken := map[string]int{}
	for i, tag := range tags {
		own := byName[tag.Name]
		if taken[tag.Name] == len(own) {
			continue
		}
		// Where tags share a name, they were exported in order.
		frames := own[taken[tag.Name]]
		taken[tag.Name]++
		first := int(tag.From)
		if parts[frames.end-1].number > int(tag.To-tag.From) {
			first = 0 // These numbers are the sprite's own.
		}
		for j := frames.start; j < frames.end; j++ {
			t.numbers[j] = first + parts[j].number
		}
		t.tags[i] = frames
		if widestFrames == (span{}) || tag.To-tag.From > widest.To-widest.From {
			widest, widestFrames = tag, frames
		}
	}
	for i, tag := range tags {
		if t.tags[i] == (span{}) && tag.From >= widest.From && tag.To <= widest.To {
			t.tags[i] = t.find(tag, widestFrames)
		}
	}
}

// followDefaultNames takes the numbers from the names, and returns the first layer.
func (t *timeline) followDefaultNames(parts []nameParts, lastTagged int) span {
	first := series(parts)[0]
	// A format with {frame1} looks like the default, but counts from 1.
	base := 0
	if parts[0].number == 1 && parts[first.end-1].number == first.end && lastTagged == first.end-1 {
		base = 1
	}
	for i, p := range parts {
		t.numbers[i] = p.number - base
	}
	return first
}

// followCustomNames takes the last number in each name for the frame's, if they rise
// and it is clear where they count from. It reports whether the tags can be placed.
func (t *timeline) followCustomNames(names []string, tags []tagJSON, fits bool) bool {
	var numbers []int
	for i, name := range names {
		n, _, ok := cutNumber(name)
		if !ok || i > 0 && n <= numbers[i-1] {
			return fits
		}
		numbers = append(numbers, n)
	}
	if len(tags) == 0 || len(numbers) == 0 {
		return fits
	}
	lowest, highest := numbers[0], numbers[len(numbers)-1]
	hasGaps := highest-lowest >= len(numbers)
	meetsTags := func(base int) bool {
		return slices.ContainsFunc(tags, func(tag tagJSON) bool { return int(tag.From) == lowest-base }) &&
			slices.ContainsFunc(tags, func(tag tagJSON) bool { return int(tag.To) == highest-base })
	}
	base := 0
	switch {
	case fits && !hasGaps:
		return true
	case lowest == 0:
	case meetsTags(0) == meetsTags(1):
		return false
	case meetsTags(1):
		base = 1
	}
	for i, n := range numbers {
		t.numbers[i] = n - base
	}
	return true
}

// mayBeRenumbered reports whether frames that are numbered from 0 with no gap could
// as well come from later in the sprite, as Aseprite numbers any selection from 0.
// They are taken for the start if they are just the first tag, or if only the end
// of a tag is missing, which is how empty frames at the end look.
func mayBeRenumbered(numbers []int, tags []tagJSON) bool {
	distinct := slices.Compact(slices.Clone(numbers)) // Split Grid repeats each number.
	count := len(distinct)
	if count == 0 || distinct[count-1] != count-1 {
		return false
	}
	var isFirstTag, isLaterTag, lacksATag bool
	for _, tag := range tags {
		asLong := int(tag.To-tag.From)+1 == count
		isFirstTag = isFirstTag || asLong && tag.From == 0
		isLaterTag = isLaterTag || asLong && tag.From > 0
		lacksATag = lacksATag || int(tag.From) >= count
	}
	return isLaterTag || lacksATag && !isFirstTag
}

// pick returns the items at some indices.
func pick[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = items[index]
	}
	return picked
}
