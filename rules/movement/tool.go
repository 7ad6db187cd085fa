package movement

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Tool is the designer.
var Tool = &tool.Tool{
	Name:    "movement",
	Title:   "Movement designer",
	Summary: "Works out realistic movement from a tonnage and a top speed, or converts a published 'Mech.",
	Needs:   []string{legTable, factorTable},
	Reads:   []book.Kind{"rule", "table", "equipment", "ruling", "unit"},
	Params:  params,
	Run:     run,
}

func params(b *book.Book) []tool.Param {
	rules, _ := Load(b) // a run reports what is wrong, and until then the menus are empty
	var gear []view.Choice
	for _, id := range slices.Sorted(maps.Keys(gearLabels)) {
		gear = append(gear, view.Choice{Value: id, Label: gearLabels[id]})
	}
	tons := menu("tons", "Tons", "Choose", rules.Tonnages(), "Its tonnage.")
	tons.Owns = []string{"name", "rating"}
	common := []tool.Param{
		{
			Name: "mech", Label: "A published 'Mech", Of: "unit", Suggest: chassisNames, Unset: "Locust, Mad Cat…",
			Owns: append([]string{"speed", "legs", "gear", "mp"}, statParams...),
			Help: "A published 'Mech to convert, by any of its names.",
		},
		{
			Name: "name", Label: "Name", Hidden: true, Owns: []string{"gear", "engine_type", "gyro", "jets", "form"},
			Help: "The name of a 'Mech given by its standard stats.",
		},
		tons,
		menu("speed", "Top speed", "Not set", span(1, rules.mostSpeed),
			"Its Desired Maximum Speed in MP. For a conversion the default is the nearest to its published Run."),
		{
			Name: "walk", Label: "Standard Walk", Unset: "To convert", Type: tool.Number, Min: 1, Max: 99,
			Help: "In place of speed: the published Walking MP of a 'Mech to convert.",
		},
		{Name: "jump", Label: "Standard Jump", Type: tool.Number, Max: 99, Default: "0", Help: "With walk: its published Jumping MP."},
		menu("legs", "Long Legs", "Fewest", span(0, rules.mostLegs), "Its level of Long Legs. The default is the fewest that serve."),
		{
			Name: "gear", Label: "Gear", Type: tool.Choice, Many: true, Choices: gear,
			Help: "Gear that changes its speed, besides any that a named 'Mech carries.",
		},
		{
			Name: "file", Label: "Or drop a MegaMek file (.mtf)", Type: tool.File, Transient: true,
			Help: "The text of a unit file to convert. It stays on your device.",
		},
		{
			Name: "versus", Label: "Compare with", Of: "unit", Suggest: chassisNames, Rare: true,
			Help: "A second 'Mech to show beside it.",
		},
	}
	spent := tool.Param{
		Name: "mp", Label: "MP spent", Type: tool.Number, Max: 99, Hidden: true,
		Help: "MP spent in a turn, to learn the mode, heat and to-hit modifier.",
	}
	return slices.Concat(common, partParams(), []tool.Param{spent})
}

// partParams describe the parts of a 'Mech that has no record.
func partParams() []tool.Param {
	var engines []view.Choice
	for _, kind := range []string{"fusion", "xl", "xxl", "light", "compact", "ice", "fuel-cell", "fission"} {
		engines = append(engines, view.Choice{Value: kind, Label: EngineLabel(kind)})
	}
	gyros := append(tool.Choices("standard", "compact", "heavy-duty", "none"), view.Choice{Value: "xl", Label: "XL"})
	forms := append(tool.Choices("biped", "quad", "tripod"),
		view.Choice{Value: "lam", Label: "LAM"}, view.Choice{Value: "quadvee", Label: "QuadVee"})
	part := func(name, label string, choices []view.Choice, help string) tool.Param {
		return tool.Param{
			Name: name, Label: label, Type: tool.Choice, Choices: choices, Default: usualStats[name], Rare: true,
			Help: help,
		}
	}
	return []tool.Param{
		part("engine_type", "Engine", engines, "Its type of engine."),
		part("gyro", "Gyro", gyros, "Its type of gyro."),
		part("jets", "Jump jets", tool.Choices("standard", "improved"), "With walk: its type of jump jet."),
		{
			Name: "rating", Label: "Standard rating", Type: tool.Number, Min: 1, Max: 9999, Rare: true,
			Help: "With walk: its published engine rating. The default is tons × walk.",
		},
		part("form", "Layout", forms, "Its layout, which says how many legs make the Weak Legs checks."),
	}
}

// menu offers the legal values, but takes any whole number, so that the rule
// which forbids it can be the one to refuse.
func menu(name, label, unset string, values []int, help string) tool.Param {
	param := tool.Param{Name: name, Label: label, Type: tool.Choice, Choices: numberChoices(values), Unset: unset, Help: help}
	param.Parse = func(_ *book.Book, text string) (string, error) {
		number, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || number < 0 {
			return "", errors.New(tool.Quote(text) + " is not a whole number of 0 or more")
		}
		return strconv.Itoa(number), nil
	}
	return param
}

func numberChoices(numbers []int) (choices []view.Choice) {
	for _, number := range numbers {
		choices = append(choices, view.Choice{Value: strconv.Itoa(number), Label: strconv.Itoa(number)})
	}
	return choices
}

// span lists the numbers from one to another, both included.
func span(from, to int) (numbers []int) {
	for number := from; number <= to; number++ {
		numbers = append(numbers, number)
	}
	return numbers
}

func chassisNames(b *book.Book) []string {
	return book.Index(b, "chassis names", func() []string {
		all := map[string]bool{}
		for _, unit := range book.All[*book.Unit](b) {
			all[unit.Chassis] = true
			all[unit.InnerSphereName] = true
		}
		delete(all, "")
		return slices.Sorted(maps.Keys(all))
	})
}

// Result is the movement tool's result.
type Result struct {
	Tons      int      `json:"tons"`
	Speed     int      `json:"speed"`
	Profile   string   `json:"profile"`
	Gear      []string `json:"gear"`
	Boosted   string   `json:"boosted"`
	TopSpeed  int      `json:"top_speed"` // with the gear active
	Legs      int      `json:"legs"`
	WeakLegs  int      `json:"weak_legs"`
	Row       string   `json:"row"`
	Factor    float64  `json:"factor"`
	Engine    int      `json:"engine"`
	JumpLimit int      `json:"jump_limit"`
	// The masses are null when the rating is beyond the engine table.
	EngineTons *float64 `json:"engine_tons"`
	GyroTons   *float64 `json:"gyro_tons"`
	// Boosts gives the profile under each legal choice of gear.
	Boosts map[string]string `json:"boosts"`
	Spent  *Spent            `json:"spent,omitempty"`
	*Converted
	Versus *Result `json:"versus,omitempty"`
}

// Converted is what the result gains for a published 'Mech.
type Converted struct {
	Mech      string   `json:"mech"`
	Standard  string   `json:"standard"`
	OldEngine int      `json:"old_engine"`
	Jump      int      `json:"jump"`
	FreedTons *float64 `json:"freed_tons"`
	Freed     *Masses  `json:"freed"`
}

func run(r *tool.Run) error {
	rules, err := Load(r.Book)
	if err != nil {
		return err
	}
	r.Asks = func(name string) bool { return asks(r, name) }
	dropped := r.Text("file")
	first, err := asked(r, rules)
	if err != nil {
		return err
	}
	first.explain(r)
	result := first.result()
	var second *subject
	if r.Has("versus") {
		second, err = rival(r, rules)
		if err != nil {
			return err
		}
		result.Versus = second.result()
	}
	if r.Has("mp") {
		result.Spent = first.spend(r, r.Int("mp"))
	}
	r.Result = result
	r.Show(func() *view.Node { return view.Group(first.view(r, second, result.Spent), sheetsOf(r.Book, dropped)) })
	return nil
}

// asks keeps the form to the fields of the one way in which the 'Mech is given.
func asks(r *tool.Run, name string) bool {
	switch name {
	case "jump", "jets", "rating":
		return r.Has("walk")
	case "walk":
		return !r.Has("mech") && !r.Has("speed")
	case "tons", "engine_type", "gyro", "form":
		return !r.Has("mech")
	}
	return true
}

func (s *subject) result() *Result {
	result := &Result{
		Tons:      s.Tons,
		Speed:     s.Speed,
		Profile:   s.Profile.String(),
		Gear:      append([]string{}, s.Gear...),
		Boosted:   s.Boosted.String(),
		TopSpeed:  s.Boosted.Top(),
		Legs:      s.Legs,
		WeakLegs:  s.Legs,
		Row:       s.Row.Class,
		Factor:    s.Factor,
		Engine:    s.Rating,
		JumpLimit: s.JumpLimit,
		Boosts:    map[string]string{},
	}
	if masses, known := s.rules.weigh(s.Unit, s.Rating, 0); known {
		result.EngineTons = &masses.Engine
		result.GyroTons = &masses.Gyro
	}
	for _, boost := range s.rules.legalBoosts(s.Design) {
		result.Boosts[strings.Join(boost.gear, ",")] = boost.profile.String()
	}
	if s.published {
		result.Converted = &Converted{Mech: s.Unit.Name, Standard: s.Published(), OldEngine: s.OldRating, Jump: s.Jump, Freed: s.Freed}
		if s.Freed != nil {
			result.FreedTons = new(s.Freed.Total())
		}
	}
	return result
}

// EngineLabel names a type of engine as players write it.
func EngineLabel(kind string) string {
	switch kind {
	case "", "fusion":
		return "Standard"
	case "xl", "xxl", "ice":
		return strings.ToUpper(kind)
	}
	return names.Label(kind)
}
