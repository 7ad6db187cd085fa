package importer

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/unicode/norm"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// figures is what an import writes of a unit. It is comparable, which is how a
// second import knows a unit that it has seen.
type figures struct {
	Chassis         string `toml:"chassis"`
	Model           string `toml:"model,omitempty"`
	InnerSphereName string `toml:"inner_sphere_name,omitempty"`
	MegaMekChassis  string `toml:"megamek_chassis,omitempty"`
	Tech            string `toml:"tech,omitempty"`
	Form            string `toml:"form,omitempty"`
	Omni            bool   `toml:"omni,omitempty"`
	Missiles        bool   `toml:"missiles,omitempty"`
	movementFigures
	design string // as written
}

type movementFigures struct {
	Tons       int    `toml:"tons"`
	Walk       int    `toml:"walk"`
	Jump       int    `toml:"jump,omitzero"`
	Engine     int    `toml:"engine,omitzero"`
	EngineType string `toml:"engine_type"`
	Gyro       string `toml:"gyro,omitempty"`
	Jets       string `toml:"jets,omitempty"`
	gear       string // joined, since a list cannot be compared
}

func figuresOf(u *book.Unit) figures {
	return figures{
		Chassis:         u.Chassis,
		Model:           u.Model,
		InnerSphereName: u.InnerSphereName,
		MegaMekChassis:  u.MegaMekChassis,
		Tech:            u.Tech,
		Form:            u.Form,
		Omni:            u.Omni,
		Missiles:        u.Missiles,
		design:          encodeDesign(u.Design),
		movementFigures: movementFigures{
			Tons:       u.Tons,
			Walk:       u.Walk,
			Jump:       u.Jump,
			Engine:     u.Engine,
			EngineType: u.EngineType,
			Gyro:       u.Gyro,
			Jets:       u.Jets,
			gear:       strings.Join(u.Gear, ","),
		},
	}
}

// A record's file opens with a checksum of the rest, which shows whether an author has edited it.
const checksumLine = "# Imported from a MegaMek unit file. Edit it freely: importing again keeps your changes. %.6x\n"

func encode(unit *book.Unit) ([]byte, error) {
	type record struct {
		ID   string `toml:"id"`
		Name string `toml:"name"`
		figures
		Gear     []string `toml:"gear,omitempty"`
		Source   string   `toml:"source,omitempty"`
		Imported string   `toml:"imported"`
	}
	var body bytes.Buffer
	encoder := toml.NewEncoder(&body)
	encoder.Indent = ""
	written := record{
		ID:       unit.ID,
		Name:     unit.Name,
		figures:  figuresOf(unit),
		Gear:     unit.Gear,
		Source:   unit.Source,
		Imported: unit.Imported,
	}
	if err := encoder.Encode(map[string][]record{"unit": {written}}); err != nil {
		return nil, err
	}
	body.WriteString(written.design)
	heading := fmt.Appendf(nil, checksumLine, sha256.Sum256(body.Bytes()))
	return append(heading, body.Bytes()...), nil
}

// encodeDesign writes a design with a line for each location, from the head down.
func encodeDesign(design *book.Design) string {
	if design == nil {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n[unit.design]\n")
	line := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%s = \"%s\"\n", key, quoting.Replace(value))
		}
	}
	fmt.Fprintf(&text, "sinks = %d\n", design.Sinks)
	if design.DoubleSinks {
		text.WriteString("double_sinks = true\n")
	}
	if design.ClanChassis {
		text.WriteString("clan_chassis = true\n")
	}
	if len(design.Unslotted) > 0 {
		quoted := quoting.Replace(strings.Join(design.Unslotted, ","))
		fmt.Fprintf(&text, "unslotted = [\"%s\"]\n", strings.ReplaceAll(quoted, ",", `", "`))
	}
	line("cockpit", design.Cockpit)
	line("structure_type", design.StructureType)
	line("armor_type", design.ArmorType)
	for _, at := range locations {
		line("patchwork."+at, design.Patchwork[at])
	}
	line("armor", design.Armor)
	for _, at := range locations {
		line("slots."+at, design.Slots[at])
	}
	return text.String()
}

var (
	locations = strings.Fields("HD CT LT RT LA RA LL RL CL")
	// A design's texts hold no control characters, so these are all that TOML needs escaped.
	quoting = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// unedited reports whether a file's text is as an import wrote it.
func unedited(text string) bool {
	first, body, _ := strings.Cut(text, "\n")
	return first+"\n" == fmt.Sprintf(checksumLine, sha256.Sum256([]byte(body)))
}

// idFor makes an id of a 'Mech's name, whatever the name holds.
func idFor(name string) string {
	const longest = 60
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r) || r == '\'' || r == '’':
			return -1
		case r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(name))
	slug := strings.Join(strings.Fields(plain), "-")
	if slug == "" {
		slug = fmt.Sprintf("%.3x", sha256.Sum256([]byte(name)))
	}
	return "mech-" + strings.TrimRight(slug[:min(len(slug), longest)], "-")
}

// knownAs lists the folded names under which a unit file may describe a record.
func knownAs(u *book.Unit) (keys []string) {
	for _, chassis := range []string{u.Chassis, u.InnerSphereName, u.MegaMekChassis} {
		if chassis != "" {
			keys = append(keys, names.Fold(chassis)+"/"+names.Fold(u.Model))
		}
	}
	return keys
}
