package tool

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
)

// SaveFormat returns the newest format of save file that this release reads, and the one that it writes.
// docs/saves.md specifies it. It is a function because an exported constant can never change.
func SaveFormat() int { return 2 }

// SaveVersion is the first format of save file.
//
// Deprecated: use SaveFormat for the newest.
const SaveVersion = 1

const saveHeading = "Loremaster save, format"

// SaveFile is the parameter that restores a Saved tool, and the name of the format that saves one.
var SaveFile = Param{Name: "save", Label: "Saved file", Type: File, Hidden: true, Transient: true, Help: "The text of a file written with --as save."}

// Save is the whole state of a Saved tool, as two queries.
type Save struct{ Tool, State, Secrets string }

func (s Save) check() string {
	hash := fnv.New32a()
	hash.Write([]byte(s.Tool + "\n" + s.State + "\n" + s.Secrets))
	return fmt.Sprintf("%08x", hash.Sum32())
}

// String writes the file, in lines short enough to survive an email.
func (s Save) String() string {
	const width = 64
	var out strings.Builder
	fmt.Fprintf(&out, "%s %d\n", saveHeading, SaveFormat())
	for _, part := range [][2]string{{"tool", s.Tool}, {"state", s.State}, {"secrets", s.Secrets}, {"check", s.check()}} {
		for line := range slices.Chunk([]byte(part[1]), width) {
			fmt.Fprintf(&out, "%s: %s\n", part[0], line)
		}
	}
	return out.String()
}

// ReadSave reads a save file of one tool. Spacing and line ends do not matter.
func ReadSave(text, tool string) (save Save, err error) {
	if len(text) > MaxQuery {
		return save, fmt.Errorf("the file is larger than the limit of %d MB", MaxQuery>>20)
	}
	// A query has no spaces, so the file is simply words.
	words := strings.Fields(strings.Trim(text, "\ufeff\x1a"))
	heading := strings.Fields(saveHeading)
	if len(words) <= len(heading) || !slices.Equal(words[:len(heading)], heading) {
		return save, fmt.Errorf("this is not a saved file: those start with %q", saveHeading)
	}
	switch version, err := strconv.Atoi(words[len(heading)]); {
	case err != nil || version < 1:
		return save, errors.New("the file is damaged: its first line gives no format number")
	case version > SaveFormat():
		return save, fmt.Errorf("the file is in format %d, from a newer version of Loremaster; this site reads up to format %d", version, SaveFormat())
	}
	parts := map[string][]string{"tool:": nil, "state:": nil, "secrets:": nil, "check:": nil}
	for pair := range slices.Chunk(words[len(heading)+1:], 2) {
		if _, known := parts[pair[0]]; !known || len(pair) < 2 {
			return save, fmt.Errorf("the file is damaged or cut off at %s", Quote(pair[0]))
		}
		parts[pair[0]] = append(parts[pair[0]], pair[1])
	}
	part := func(name string) string { return strings.Join(parts[name+":"], "") }
	switch save = (Save{part("tool"), part("state"), part("secrets")}); {
	case part("check") == "":
		return Save{}, errors.New("the file is cut off: its last line is missing")
	case part("check") != save.check():
		return Save{}, errors.New("the file is damaged: its contents do not match its check line")
	case save.Tool != tool:
		return Save{}, fmt.Errorf("the file was saved by the %s tool, not by %s", Quote(save.Tool), Quote(tool))
	}
	return save, nil
}

// save leaves the rev out: a saved game is meant to outlive the data that it began with.
func (r *Run) save() Save {
	return Save{
		Tool:    r.tool.Name,
		State:   r.query(func(param *Param) bool { return !param.Transient && !param.Secret }),
		Secrets: r.query(func(param *Param) bool { return param.Secret && !param.Transient }),
	}
}

// restore puts the parameters of a save file in place of it and of any before it, and counts them.
func (r *Run) restore(args []Arg) ([]Arg, int, error) {
	at := slices.IndexFunc(args, func(arg Arg) bool { return arg.Name == SaveFile.Name })
	if at < 0 || !r.tool.Saved {
		return args, 0, nil
	}
	save, err := ReadSave(args[at].Value, r.tool.Name)
	if err != nil {
		return nil, 0, Invalid(SaveFile.Name, "%s", err)
	}
	saved, err := ParseQuery(save.State + "&" + save.Secrets)
	r.restored = true
	return append(saved, args[at+1:]...), len(saved), err
}

// Restoring reports whether the question comes from a save file, which is opened whole or not at all.
func (r *Run) Restoring() bool { return r.restored }
