package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"loremaster/generator/importer"
	"loremaster/generator/load"
	"loremaster/rules/mtf"
)

type importCommand struct {
	MTF importMTFCommand `cmd:"" name:"mtf" help:"Turn MegaMek unit files into records."`
}

type importMTFCommand struct {
	Paths []string `arg:"" name:"path" help:"Unit files (.mtf), folders of them, or zip archives."`
	siteFlag
	JSON bool `name:"json" help:"Print each file's figures as a line of JSON, and write nothing."`
}

func (c *importMTFCommand) Run() error {
	dir, err := ownSiteDir(c.Site)
	if err != nil {
		return err
	}
	if dir == "" && !c.JSON {
		return errors.New("there is no site here to import into; " +
			`name one with --site, start one with "loremaster init DIR", or add --json to see the figures`)
	}
	progress := newProgress(false)
	done := progress.stage("load")
	// A mistake elsewhere in the site is for check to report, and no reason to refuse an import.
	site, _ := load.New(dir, offered).Load()
	rules, err := importer.Rules(site)
	done()
	if err != nil {
		return err
	}
	done = progress.stage("read")
	units := importer.Read(c.Paths, rules, progress.count)
	importer.Design(site, units)
	done()
	if c.JSON {
		err = printUnits(units)
	} else {
		err = saveUnits(site, units, progress)
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(units, func(unit *importer.Unit) bool { return unit.Err != nil }) {
		return errReported
	}
	return nil
}

// unitLine is a line of --json for a file that could be read.
type unitLine struct {
	Path       string `json:"path"`
	Chassis    string `json:"chassis"`
	Model      string `json:"model"`
	ClanName   string `json:"clan_name,omitempty"`
	Tons       int    `json:"tons"`
	Walk       int    `json:"walk"`
	Jump       int    `json:"jump"`
	Engine     int    `json:"engine"`
	EngineType string `json:"engine_type"`
	Skipped    string `json:"skipped,omitempty"`

	BV       *int     `json:"bv"`
	Unknown  []string `json:"unknown,omitempty"`
	NoDesign string   `json:"no_design,omitempty"`
}

type failureLine struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

func printUnits(units []*importer.Unit) error {
	out := bufio.NewWriter(os.Stdout)
	encoder := newEncoder(out)
	for _, unit := range units {
		if err := encoder.Encode(lineOf(unit)); err != nil {
			return err
		}
	}
	return out.Flush()
}

func lineOf(unit *importer.Unit) any {
	if unit.Err != nil {
		return failureLine{Path: unit.Path, Error: unit.Err.Error()}
	}
	file := unit.File
	line := unitLine{
		Path: unit.Path, Chassis: file.Chassis, Model: file.Model, ClanName: file.ClanName,
		Tons: file.Tons, Walk: file.Walk, Jump: file.Jump, Engine: file.Engine, EngineType: file.EngineType,
		Skipped: unit.Skipped, BV: unit.BV, Unknown: unit.Unknown,
	}
	if unit.NoDesign != nil {
		line.NoDesign = unit.NoDesign.Error()
	}
	return line
}

func saveUnits(site *load.Files, units []*importer.Unit, progress *progress) error {
	done := progress.stage("write")
	saved, err := importer.Save(site, units, progress.count)
	done()
	var skipped, failed int
	for _, unit := range units {
		if unit.Err != nil {
			failed++
			fmt.Fprintln(os.Stderr, describeFailure(unit))
		} else if unit.Skipped != "" {
			skipped++
			fmt.Printf("%s: skipped: %s\n", unit.Path, unit.Skipped)
		}
	}
	counts := map[importer.Outcome]int{}
	for _, each := range saved {
		counts[each.Outcome]++
		if each.Outcome == importer.Added || each.Outcome == importer.Updated {
			reportGaps(each.From)
		}
		switch each.Outcome {
		case importer.Kept:
			fmt.Printf("%s: not imported: %s has been edited, so it was kept; delete it to import afresh\n", each.From.Path, each.Path)
		case importer.Updated:
			fmt.Printf("%s: its figures have changed, so %s was updated\n", each.From.Path, each.Path)
		default:
		}
	}
	fmt.Printf("%d added to %s, %d updated, %d already on the site, %d kept as edited, %d skipped, %d unreadable.\n",
		counts[importer.Added], importer.Folder, counts[importer.Updated],
		counts[importer.Present], counts[importer.Kept], skipped, failed)
	return err
}

// reportGaps says why an imported unit has no record sheet or no Battle Value.
func reportGaps(unit *importer.Unit) {
	switch {
	case unit.NoDesign != nil:
		fmt.Printf("%s: imported without a record sheet: %s\n", unit.Path, unit.NoDesign)
	case len(unit.Unknown) > 0:
		fmt.Printf("%s: imported without a Battle Value: no item is called %s\n", unit.Path, strings.Join(unit.Unknown, " or "))
	}
}

func describeFailure(unit *importer.Unit) string {
	if located, ok := errors.AsType[*mtf.Error](unit.Err); ok {
		return fmt.Sprintf("%s:%d:1: %s", unit.Path, max(1, located.Line), located.Message)
	}
	return fmt.Sprintf("%s: %s", unit.Path, unit.Err)
}
