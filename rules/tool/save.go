package tool

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/words"
)

// SaveFormat returns the newest format of save file that this release reads, and the one that it writes.
// docs/developers/formats.md specifies it. It is a function because an exported constant can never change.
func SaveFormat() int { return 2 }

// SaveVersion is the first format of save file.
//
// Deprecated: use SaveFormat for the newest.
const SaveVersion = 1

const saveHeading = "Loremaster save, format"

// SaveFile is the parameter that restores a Saved tool, and the name of the format that saves one.
var SaveFile = Param{
	Name: "save", Label: words.Phrase("Saved file"), Type: File, Hidden: true, Transient: true,
	Help: words.Phrase("The text of a file written with --as save."),
}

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
	write := func(label, text string) {
		for line := range slices.Chunk([]byte(text), width) {
			fmt.Fprintf(&out, "%s: %s\n", label, line)
		}
	}
	fmt.Fprintf(&out, "%s %d\n", saveHeading, SaveFormat())
	write("tool", s.Tool)
	write("state", s.State)
	write("secrets", s.Secrets)
	write("check", s.check())
	return out.String()
}

// ReadSave reads a save file of one tool. Spacing and line ends do not matter.
func ReadSave(text, tool string) (Save, error) {
	if len(text) > MaxQuery {
		return Save{}, words.Error("the file is larger than the limit of {most} MB", MaxQuery>>20)
	}
	// A query has no spaces, so the file is simply words. An editor may have added a byte-order or an end-of-file mark.
	fields, err := afterHeading(strings.Fields(strings.Trim(text, "\ufeff\x1a")))
	if err != nil {
		return Save{}, err
	}
	lines := map[string][]string{"tool:": nil, "state:": nil, "secrets:": nil, "check:": nil}
	for line := range slices.Chunk(fields, 2) {
		label := line[0]
		if _, known := lines[label]; !known || len(line) < 2 {
			return Save{}, words.Error("the file is damaged or cut off at {place}", Quote(label))
		}
		lines[label] = append(lines[label], line[1])
	}
	part := func(label string) string { return strings.Join(lines[label+":"], "") }
	save := Save{Tool: part("tool"), State: part("state"), Secrets: part("secrets")}
	switch {
	case part("check") == "":
		return Save{}, words.Error("the file is cut off: its last line is missing")
	case part("check") != save.check():
		return Save{}, words.Error("the file is damaged: its contents do not match its check line")
	case save.Tool != tool:
		return Save{}, words.Error("the file was saved by the {theirs} tool, not by {ours}", Quote(save.Tool), Quote(tool))
	}
	return save, nil
}

// afterHeading checks a save file's first line, and returns the words that follow it.
func afterHeading(fields []string) ([]string, error) {
	heading := strings.Fields(saveHeading)
	if len(fields) <= len(heading) || !slices.Equal(fields[:len(heading)], heading) {
		return nil, words.Error("this is not a saved file: those start with \"{heading}\"", saveHeading)
	}
	format, err := strconv.Atoi(fields[len(heading)])
	switch {
	case err != nil || format < 1:
		return nil, words.Error("the file is damaged: its first line gives no format number")
	case format > SaveFormat():
		return nil, words.Error(
			"the file is in format {format}, from a newer version of Loremaster; this site reads up to format {newest}",
			format, SaveFormat())
	}
	return fields[len(heading)+1:], nil
}

// save leaves the rev out: a saved game is meant to outlive the data that it began with.
func (r *Run) save() Save {
	return Save{
		Tool:    r.tool.Name,
		State:   r.query((*Param).inLink),
		Secrets: r.query(func(param *Param) bool { return param.Secret && !param.Transient }),
	}
}

// restore puts the parameters of a save file in place of the file and of any before it.
// It also returns how many came from the file.
func (r *Run) restore(args []Arg) ([]Arg, int, error) {
	at := slices.IndexFunc(args, func(arg Arg) bool { return arg.Name == SaveFile.Name })
	if at < 0 || !r.tool.Saved {
		return args, 0, nil
	}
	save, err := ReadSave(args[at].Value, r.tool.Name)
	if err != nil {
		return nil, 0, Reject(SaveFile.Name, err)
	}
	saved, err := ParseQuery(save.State + "&" + save.Secrets)
	r.restored = true
	return append(saved, args[at+1:]...), len(saved), err
}

// Restoring reports whether the question comes from a save file, which is opened whole or not at all.
func (r *Run) Restoring() bool { return r.restored }
