package mtf

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
)

// A spot is how a file names one location.
type spot struct {
	at string
	// headings are those of its list of slots, and armorKeys those of its armor, on two legs and on four.
	headings, armorKeys []string
	rearKey             string
}

var spots = []spot{
	{at: design.Head, headings: []string{"head"}, armorKeys: []string{"hdarmor"}},
	{at: design.CenterTorso, headings: []string{"centertorso"}, armorKeys: []string{"ctarmor"}, rearKey: "rtcarmor"},
	{at: design.LeftTorso, headings: []string{"lefttorso"}, armorKeys: []string{"ltarmor"}, rearKey: "rtlarmor"},
	{at: design.RightTorso, headings: []string{"righttorso"}, armorKeys: []string{"rtarmor"}, rearKey: "rtrarmor"},
	{at: design.LeftArm, headings: []string{"leftarm", "frontleftleg"}, armorKeys: []string{"laarmor", "fllarmor"}},
	{at: design.RightArm, headings: []string{"rightarm", "frontrightleg"}, armorKeys: []string{"raarmor", "frlarmor"}},
	{at: design.LeftLeg, headings: []string{"leftleg", "rearleftleg"}, armorKeys: []string{"llarmor", "rllarmor"}},
	{at: design.RightLeg, headings: []string{"rightleg", "rearrightleg"}, armorKeys: []string{"rlarmor", "rrlarmor"}},
	{at: design.CenterLeg, headings: []string{"centerleg"}, armorKeys: []string{"clarmor"}},
}

// DesignedUnit is Unit with the file's armor, heat sinks and critical slots, whose items take the
// ids that they have in the book. If the file's armor or heat sinks cannot be read, the unit has
// no design, and the error, an *Error, says why.
func (f *File) DesignedUnit(b *book.Book) (*book.Unit, error) {
	unit := f.Unit()
	if f.sheet == nil {
		return unit, &Error{Message: "the file has no critical slots"}
	}
	p := &designParser{parser: parser{sheet: f.sheet}, known: spellingsOf(b), unit: unit}
	made := &book.Design{
		ClanChassis:   f.Tech == "mixed" && strings.Contains(squash(p.fields["techbase"].value), "clan"),
		Cockpit:       p.known.typeOf(p.fields["cockpit"].value, "cockpit"),
		StructureType: p.known.typeOf(p.fields["structure"].value, "structure"),
		Unslotted:     p.unslotted(),
	}
	unit.Design = made
	p.takeSinks(made)
	p.takeArmor(made)
	if p.err != nil {
		unit.Design = nil
		return unit, p.err
	}
	made.Slots = design.WriteSlots(b, unit, p.fillings())
	return unit, nil
}

type designParser struct {
	parser
	known spellings
	unit  *book.Unit
}

func (p *designParser) unslotted() (ids []string) {
	if p.oneOf("lam", "bimodal") != "" {
		ids = append(ids, p.known.typeOf("Bimodal LAM", ""))
	}
	if kit := p.known.typeOf(p.fields["heatsinkkit"].value, ""); kit != "" {
		ids = append(ids, kit)
	}
	return ids
}

func (p *designParser) takeSinks(made *book.Design) {
	found := p.need("Heat Sinks")
	count, kind, _ := strings.Cut(tidy(found.value), " ")
	made.Sinks = p.bounded("the number of heat sinks", count, found.line, design.MostSinks)
	made.DoubleSinks = strings.Contains(squash(kind), "double") || strings.Contains(squash(kind), "laser")
}

func (p *designParser) bounded(label, text string, line, most int) int {
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(text), ".0"))
	if err != nil || number < 0 || number > most {
		p.fail(line, "%s is %.30q, not a whole number from 0 to %d", label, text, most)
	}
	return number
}

func (p *designParser) takeArmor(made *book.Design) {
	patchwork := p.oneOf("armor", "patchwork") != ""
	if !patchwork {
		made.ArmorType = p.known.typeOf(p.fields["armor"].value, "armor")
	}
	armor := map[string]design.Plating{}
	for _, spot := range spots {
		if spot.at == design.CenterLeg && p.unit.Form != "tripod" {
			continue
		}
		var plating design.Plating
		var kind string
		plating.Front, kind = p.armorAt(spot.armorKeys...)
		if spot.rearKey != "" {
			plating.Rear, _ = p.armorAt(spot.rearKey)
		}
		armor[spot.at] = plating
		if id := p.known.typeOf(kind, "armor"); patchwork && id != "" {
			if made.Patchwork == nil {
				made.Patchwork = map[string]string{}
			}
			made.Patchwork[spot.at] = id
		}
	}
	made.Armor = design.WriteArmor(p.unit, armor)
}

// armorAt reads the first of these lines that the file has. Patchwork armor gives its type before the points.
func (p *designParser) armorAt(keys ...string) (points int, kind string) {
	key := keys[max(0, slices.IndexFunc(keys, p.has))]
	label := strings.ToUpper(strings.TrimSuffix(key, "armor")) + " Armor"
	found := p.need(label)
	text := found.value
	if at := strings.LastIndex(text, ":"); at >= 0 {
		kind, text = text[:at], text[at+1:]
	}
	return p.bounded(label, text, found.line, design.MostArmor), kind
}

func (p *designParser) fillings() map[string][]design.Filling {
	slots := map[string][]design.Filling{}
	for _, spot := range spots {
		listed := func(heading string) bool { return len(p.slots[heading]) > 0 }
		heading := spot.headings[max(0, slices.IndexFunc(spot.headings, listed))]
		for _, line := range p.slots[heading] {
			slots[spot.at] = append(slots[spot.at], p.known.filling(line))
		}
	}
	return slots
}

// spellings maps the squashed names of unit files to those of a design's slots.
type spellings map[string]string

var partSpellings = spellings{
	"empty": "", "engine": design.Engine, "fusionengine": design.Engine, "gyro": design.Gyro,
	"cockpit": design.Cockpit, "commandconsole": design.Cockpit, "sensors": design.Sensors, "ccsensors": design.Sensors,
	"lifesupport": design.LifeSupport, "shoulder": design.Shoulder, "upperarmactuator": design.UpperArm,
	"lowerarmactuator": design.LowerArm, "handactuator": design.Hand, "hip": design.Hip,
	"upperlegactuator": design.UpperLeg, "lowerlegactuator": design.LowerLeg, "footactuator": design.Foot,
}

func spellingsOf(b *book.Book) spellings {
	return book.Index(b, "MegaMek's spellings", func() spellings {
		known := spellings{}
		learn := func(name string, spelt []string) {
			for _, spelling := range spelt {
				known[squash(spelling)] = cmp.Or(known[squash(spelling)], name)
			}
		}
		for _, item := range design.EveryItem(b) {
			learn(item.ID, item.SlotNames)
			for _, bin := range item.Bins {
				learn(design.BinName(item.ID, bin.Munition), bin.SlotNames)
			}
		}
		return known
	})
}

// typeOf returns the id of a type of armor, structure or cockpit: "" for the standard one, and its name if it is unknown.
func (known spellings) typeOf(text, noun string) string {
	if id := known[squash(text)]; id != "" && noun == "cockpit" {
		return id
	}
	name, _, _ := strings.Cut(tidy(text), "(")
	name = strings.TrimPrefix(strings.TrimPrefix(name, "IS "), "Clan ")
	key := strings.TrimSuffix(squash(name), noun)
	if key == "" || key == "standard" || key == "none" {
		return ""
	}
	return cmp.Or(known[key+noun], known[key], unknownName(name))
}

// filling reads one line of a list of slots.
func (known spellings) filling(line string) (filling design.Filling) {
	lower := strings.ToLower(line)
	filling.Rear = strings.Contains(lower, "(r)")
	filling.Turret = strings.Contains(lower, "(t)")
	filling.Armored = strings.Contains(lower, "(armored)")
	var held []string
	for _, text := range strings.SplitN(line, "|", 2) {
		text = withoutMarks(text)
		name, guidance, found := known.item(squash(text))
		if !found {
			name = unknownName(text)
			filling.Unknown = true
		}
		if name != "" {
			held = append(held, name)
			filling.Guidance = guidance
		}
	}
	if len(held) == 0 {
		return design.Filling{}
	}
	filling.Name = strings.Join(held, design.Sharing)
	return filling
}

var marks = []string{"omnipod", "r", "t", "armored", "split"}

func withoutMarks(text string) string {
	text, _, _ = strings.Cut(text, ":") // a size follows
	for {
		text = strings.TrimSpace(text)
		open := strings.LastIndex(text, "(")
		if open < 0 || !strings.HasSuffix(text, ")") || !slices.Contains(marks, squash(text[open:])) {
			return text
		}
		text = text[:open]
	}
}

// specialRounds lists the endings of the bins that have the plain bin's figures.
var specialRounds = []struct{ ending, plain, guidance string }{
	{ending: "artemiscapable", guidance: design.Artemis},
	{ending: "artemisvcapable", guidance: design.ArtemisV},
	{ending: "narccapable", guidance: design.Narc},
	{ending: "homingammo", plain: "ammo"},
	{ending: "clusterammo", plain: "ammo"},
}

func (known spellings) item(key string) (name, guidance string, found bool) {
	if part, isPart := partSpellings[key]; isPart {
		return part, "", true
	}
	if name := known[key]; name != "" {
		return name, "", true
	}
	for _, round := range specialRounds {
		rest, ends := strings.CutSuffix(key, round.ending)
		if name := known[strings.TrimSuffix(rest, "clan")+round.plain]; ends && name != "" {
			return name, round.guidance, true
		}
	}
	return "", "", false
}

var outOfNotation = strings.NewReplacer("(", "[", ")", "]", ",", " ", "+", "&", "|", " ")

// unknownName is a name as written, without the signs that mean something in a line of slots.
func unknownName(text string) string {
	const longest = 60
	letters := []rune(tidy(outOfNotation.Replace(text)))
	return cmp.Or(strings.TrimSpace(string(letters[:min(len(letters), longest)])), "Unnamed item")
}
