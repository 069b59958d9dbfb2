package organize

import (
	"slices"
	"strconv"
	"strings"

	"mulligan/fsops"
)

func (one *fate) rename(rule *compiled, s *subject) {
	s.stem = rule.Replace.apply(s.stem)
	stem, missing := s.stem, ""
	if rule.name != nil {
		stem, missing = rule.name.fill(s)
		one.numbered = len(rule.name.fields()) > 0 && !rule.name.uses("name", "n")
	}
	if extension, _ := rule.extension.fill(s); extension != "" && one.Kind != fsops.Folder {
		one.extension = "." + extension
	} else if typed, extension := SplitName(stem); len(rule.name) > 0 && rule.name[len(rule.name)-1].fields == nil && strings.EqualFold(extension, one.extension) {
		stem, one.extension = typed, extension
	}
	switch {
	case missing != "" && missing != "name":
		one.stays = lacks(s.File, missing)
	case strings.Trim(stem, ". ") == "":
		one.stays = "Nothing would be left of its name."
	default:
		one.stem = stem
	}
}

// keepsName reports whether the rule only renames, and is sure to have no new name for this file.
func (r *compiled) keepsName(file *File) bool {
	if r.Action != Rename || r.fields != nil || r.needsStat || r.name.uses("n") {
		return false
	}
	one := &fate{File: file}
	one.stem, one.extension = SplitName(file.Name())
	one.rename(r, &subject{File: file, stem: one.stem, extension: one.extension})
	return one.stem+one.extension == file.Name()
}

// nameOf is a member's new name when its family's stem is this one.
func (one *fate) nameOf(member *File, stem string) string {
	if member == one.File {
		return stem + one.extension
	}
	ending := member.Name()[len(familyStem(member.Name())):]
	if _, was := SplitName(one.Name()); was != one.extension && strings.ToLower(was) == one.extension {
		ending = strings.ToLower(ending)
	}
	return stem + ending
}

// numberClashes tells apart files that were given one name, such as two photos
// taken in the same second. A file that already has such a name keeps it.
func (d *draft) numberClashes() {
	claimed, next := map[string]bool{}, map[string]int{}
	for _, one := range d.fates {
		if !one.numbered || one.stays != "" {
			continue
		}
		current, _ := SplitName(one.Name())
		if rest, ok := strings.CutPrefix(current, one.stem); ok && one.op == fsops.OpMove && one.folder == one.Folder() && isClashNumber(rest) {
			one.stem = current
			continue
		}
		base := one.stem
		key := fsops.Fold(fsops.Child(one.folder, base+one.extension))
		taken := func(member *File) bool {
			name := one.nameOf(member, one.stem)
			return claimed[fsops.Fold(fsops.Child(one.folder, name))] || d.listing(one.folder).has(name) || claimed[one.familyKey()]
		}
		for slices.ContainsFunc(one.members(), taken) {
			next[key]++
			one.stem = base + " (" + strconv.Itoa(next[key]+1) + ")"
		}
		claimed[one.familyKey()] = roleOf(one.Name()) != single
		for _, member := range one.members() {
			claimed[fsops.Fold(fsops.Child(one.folder, one.nameOf(member, one.stem)))] = true
		}
	}
}

// familyKey keeps unrelated photos from sharing a stem, which would make them a family.
func (one *fate) familyKey() string { return fsops.Fold(fsops.Child(one.folder, one.stem)) + "/" }

func isClashNumber(text string) bool {
	_, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(text, " ("), ")"))
	return text == "" || err == nil && strings.HasPrefix(text, " (")
}
