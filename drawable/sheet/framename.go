package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// nameParts is a frame's name taken apart. By default Aseprite writes
// "title (layer) #tag number.extension", without the parts that it has no use for.
type nameParts struct {
	title, layer, tag string
	number            int
	hasNumber         bool
}

// defaultNames takes names apart, if they all have Aseprite's default form.
func defaultNames(names []string, tags []tagJSON) (parts []nameParts, ok bool) {
	isTag := map[string]bool{}
	for _, tag := range tags {
		isTag[tag.Name] = true
	}
	form := regexp.MustCompile(`^(.*?)( \(.*\))?(?: #(.+?))?(?: (\d{1,8}))?\.\w+$`)
	for _, name := range names {
		match := form.FindStringSubmatch(name)
		if match == nil {
			return nil, false
		}
		p := nameParts{title: match[1], layer: match[2], tag: match[3], hasNumber: match[4] != ""}
		p.number, _ = strconv.Atoi(match[4])
		// A tag of one frame has no number after it, but its name may end in one.
		if whole := p.tag + " " + match[4]; !isTag[p.tag] && isTag[whole] {
			p.tag, p.number, p.hasNumber = whole, 0, false
		}
		if p.tag == "" && !p.hasNumber || p.tag != "" && !isTag[p.tag] {
			return nil, false
		}
		// "walk 0.aseprite" and "idle 0.aseprite" are named after tags, not sprites.
		if len(parts) > 0 && p.title != parts[0].title && isTag[p.title] {
			return nil, false
		}
		parts = append(parts, p)
	}
	return parts, len(parts) > 0
}

func holdsSeveralSprites(parts []nameParts) bool {
	return slices.ContainsFunc(parts, func(p nameParts) bool { return p.title != parts[0].title })
}

// series cuts an export where a layer or a tag ends and the numbers start again.
func series(parts []nameParts) (all []span) {
	start := 0
	for end := 1; end <= len(parts); end++ {
		last := parts[end-1]
		if end == len(parts) || parts[end].number < last.number || parts[end].tag != last.tag ||
			parts[end].layer != last.layer || parts[end].title != last.title {
			all = append(all, span{start, end})
			start = end
		}
	}
	return all
}

// cutNumber returns the last number in a name, and the name without it.
func cutNumber(name string) (number int, rest string, ok bool) {
	const digits = "0123456789"
	end := strings.LastIndexAny(name, digits) + 1
	start := len(strings.TrimRight(name[:end], digits))
	n, err := strconv.ParseInt(name[start:end], 10, 28)
	return int(n), name[:start] + name[end:], err == nil
}

// sortByNumber swaps round the indices of names that differ only in their last number,
// so that those numbers rise. It leaves alone a set in which one repeats.
func sortByNumber(order []int, names []string) {
	numbers, sets := make([]int, len(names)), map[string][]int{}
	for i, name := range names {
		if number, rest, ok := cutNumber(name); ok {
			numbers[i] = number
			sets[rest] = append(sets[rest], i)
		}
	}
	for _, places := range sets {
		sorted := slices.SortedFunc(slices.Values(places), func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
		if len(slices.Compact(pick(numbers, sorted))) < len(places) {
			continue
		}
		for i, place := range places {
			order[place] = sorted[i]
		}
	}
}
