package plan

import (
	"slices"

	"mulligan/fsops"
	"mulligan/fsops/drive"
)

// survey is what the disk says of one folder.
type survey struct {
	kind               fsops.Kind
	writable, checkout bool
	drive              drive.Drive
	err                error
}

// surveyor looks at folders. It is for one goroutine.
type surveyor struct {
	files  fsops.Reader
	drives *drive.Finder
}

func (p *Planner) newSurveyor() (surveyor, func()) {
	files, release := p.Volume.Reading()
	return surveyor{files, drive.NewFinder(files)}, release
}

func (s surveyor) look(folder string) survey {
	version, err := s.files.Stat(folder)
	found := survey{kind: version.Kind, err: err}
	if found.kind == fsops.Folder {
		found.drive, found.err = s.drives.Of(folder)
		found.writable = s.files.Writable(folder)
		found.checkout = slices.ContainsFunc(fsops.VersionControlNames(), func(name string) bool { return s.drives.Holds(folder, name) })
	}
	return found
}

func (d *draft) survey(folder string) survey {
	if found := d.surveyed[folder]; found != nil {
		delete(d.surveyed, folder) // its place has all of it
		return *found
	}
	return d.look(folder)
}

// manyFolders are worth surveying on every processor.
const manyFolders = 256

// surveyAhead looks at the folders at both ends of count items, whose places will be wanted.
func (d *draft) surveyAhead(count int, ends func(index int) [2]string) {
	var folders []string
	seen := map[string]bool{}
	for index := range count {
		for _, path := range ends(index) {
			if typed := fsops.Parent(path); !seen[typed] {
				if absolute, err := d.absolute(path); err == nil {
					folders, seen[typed] = append(folders, fsops.Parent(absolute)), true
				}
			}
		}
	}
	slices.Sort(folders)
	folders = slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return fsops.Depth(folder) > fsops.MaxDepth })
	if len(folders) < manyFolders {
		return
	}
	surveys := make([]*survey, len(folders))
	fsops.Spread(len(folders), d.newSurveyor, func(s surveyor, index int) {
		if d.ctx.Err() == nil {
			surveys[index] = new(s.look(folders[index]))
		}
	})
	d.surveyed = make(map[string]*survey, len(folders))
	for index, folder := range folders {
		d.surveyed[folder] = surveys[index]
	}
}
