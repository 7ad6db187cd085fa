package battle

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// MatchupTool sets two formations' rules side by side.
var MatchupTool = &tool.Tool{
	Name:    "matchup",
	Title:   "Matchup",
	Summary: "Sets two formations side by side: which of their rules apply, which cancel, and how honor binds each.",
	Needs:   []string{specialRules, "fact-force"},
	Reads:   reads,
	Params:  matchupParams,
	Run:     runMatchup,
}

func matchupParams(b *book.Book) []tool.Param {
	var subjects []string
	for _, subject := range book.All[*book.Subject](b) {
		subjects = append(subjects, subject.Key)
	}
	params := Params(b, nil, subjects...)
	// What is known before the first turn leads the form. The facts of one roll are folded away.
	for i := range params {
		param := &params[i]
		switch {
		case param.Name == "with" || param.Name == "status":
			param.Rare = false
		case !slices.Contains(battleFacts, param.Name):
			param.Rare = true
		}
	}
	return params
}

// Matchup is the matchup tool's result: the force's standing and, if one is given, the enemy's.
type Matchup struct {
	*Standing
	Enemy *Standing `json:"enemy,omitempty"`
}

// Standing is what the rules come to for one side.
type Standing struct {
	Initiative int     `json:"initiative"`
	Automatic  *string `json:"automatic"`
	// Honor gives strict, liberal or none for each sphere that the facts settle.
	Honor map[string]string `json:"honor"`
	// Abilities lists, sorted, those that it may use, and Cancelled those lost because both sides have them.
	Abilities []string `json:"abilities"`
	Cancelled []string `json:"cancelled"`
	// Counts gives how many units have an ability, where its rule says.
	Counts map[string]int `json:"counts"`
	// Modifiers totals its special rules' other modifiers, by the roll that they are for.
	Modifiers map[string]int `json:"modifiers"`
	// Rules gives one of the verdicts for each of its special rules, by id.
	Rules map[string]string `json:"rules"`

	force string
	name  string
	lines effect.Lines // the special rules that bear on it, the enemy's among them
	ahead effect.Lines // the same, as they stand before play
	open  []string
}

var verdicts = map[effect.State]string{
	effect.Applied: "applies", effect.Pending: "depends", effect.Cancelled: "cancelled",
	effect.Overridden: "overridden", effect.TurnedOff: "off", effect.Unmet: "unmet",
}

func runMatchup(r *tool.Run) error {
	if err := r.Require("force"); err != nil {
		r.Asks = askOnlySides
		return err
	}
	side := effect.New(r.Book, Facts(r))
	subjects, abilities := atStake(r)
	ours := standingOf(r.Book, side, subjects, abilities)
	theirs := standingOf(r.Book, side.Enemy(), subjects, abilities)
	ours.judgeRules(theirs)
	theirs.judgeRules(ours)
	bothNames := namesOf(r)
	ours.name, theirs.name = bothNames[0], bothNames[1]
	result := Matchup{Standing: ours}
	if r.Has("enemy") {
		result.Enemy = theirs
	} else {
		// With no enemy named, all that can be said of one is what the force does to it.
		theirs = &Standing{name: "Any enemy", lines: theirs.lines.Where(fromEnemy)}
	}
	addSteps(r, ours.lines.Steps(ours.name))
	addSteps(r, theirs.lines.Steps(theirs.name))
	open := slices.Concat(ours.open, theirs.open)
	slices.Sort(open)
	r.Open = slices.Compact(open)
	r.Result = result
	Finish(r, side)
	r.Show(func() *view.Node {
		// Evaluated afresh, so that looking ahead adds no question to the form.
		ahead := effect.New(r.Book, effect.Given(r)).Ahead()
		ours.ahead = standingOf(r.Book, ahead, subjects, abilities).lines
		theirs.ahead = standingOf(r.Book, ahead.Enemy(), subjects, abilities).lines
		switches := effect.Switches(r.Book, r.List(effect.Off), slices.Concat(ours.lines, theirs.lines))
		return view.Group(showMatchup(r, []*Standing{ours, theirs}), switches)
	})
	return nil
}

// atStake lists the subjects in the rules of the formations on the field, so
// that the form asks about nothing else, and the abilities that any rule grants.
func atStake(r *tool.Run) (subjects, abilities []string) {
	touched := map[string]bool{"initiative": true, "honor": true}
	members := slices.Concat(r.List("force"), r.List("with"), r.List("enemy"), r.List("enemy.with"))
	for _, rule := range book.All[*book.Rule](r.Book) {
		if len(rule.Effects) == 0 {
			continue
		}
		held := slices.ContainsFunc(members, func(id string) bool { return effect.Under(r.Book, id, rule.Formation) })
		if held {
			for i := range rule.Effects {
				touched[rule.Effects[i].Subject] = true
			}
		}
		if held || rule.Formation == "" {
			abilities = append(abilities, abilitiesGranted(r.Book, rule)...)
		}
	}
	for _, subject := range book.All[*book.Subject](r.Book) {
		if touched[subject.Key] {
			subjects = append(subjects, subject.Key)
		}
	}
	slices.Sort(abilities)
	return subjects, slices.Compact(abilities)
}

func abilitiesGranted(b *book.Book, rule *book.Rule) (ids []string) {
	for i := range rule.Effects {
		each := &rule.Effects[i]
		if ability := book.Peek[*book.Rule](b, string(each.Value)); ability != nil && each.Op == effect.Grant {
			ids = append(ids, ability.ID)
		}
	}
	return ids
}

// special reports whether a line belongs in a matchup. A general rule does only
// where it makes a difference, and never as one of a roll's standard terms.
func special(l *effect.Line) bool {
	if l.Rule.Formation != "" {
		return true
	}
	addsNothing := l.State == effect.Applied && l.Op() == effect.Modify && l.Value == 0
	return l.State != effect.Unmet && !addsNothing && l.Effect.Term == "" && l.Effect.Subject != "honor"
}

func standingOf(b *book.Book, side *effect.Side, subjects, abilities []string) *Standing {
	s := &Standing{
		force: side.Force(), Honor: map[string]string{}, Abilities: []string{}, Cancelled: []string{},
		Counts: map[string]int{}, Modifiers: map[string]int{}, Rules: map[string]string{},
	}
	for _, ability := range abilities {
		s.addAbility(ability, side.Granted(ability))
	}
	for _, subject := range subjects {
		judged := side
		if subject == "honor" {
			judged = organisation.ForHonor(b, side)
		}
		lines := judged.Effects(subject, effect.Any).Where(notGrant)
		s.lines = append(s.lines, slices.Concat(lines, alongside(judged, subject, lines)).Where(special)...)
		switch subject {
		case "initiative":
			s.addInitiative(lines)
		case "honor":
			s.addHonor(lines)
		default:
			for _, line := range lines.Where(special).Op(effect.Modify).Applied() {
				s.Modifiers[cmp.Or(line.Effect.On, subject)] += line.Value
			}
		}
	}
	s.open = append(s.open, s.lines.Open()...)
	return s
}

// alongside returns the effects that only the other formations on a side have.
// They are listed, but the totals are the lead's.
func alongside(side *effect.Side, subject string, leads effect.Lines) effect.Lines {
	if side.Alone() {
		return nil
	}
	return side.Everyone(subject).Where(notGrant).Where(func(l *effect.Line) bool {
		same := func(lead *effect.Line) bool { return lead.Effect == l.Effect && lead.FromEnemy == l.FromEnemy }
		return !slices.ContainsFunc(leads, same)
	})
}

func (s *Standing) addAbility(ability string, grants effect.Lines) {
	s.lines = append(s.lines, grants.Where(special)...)
	if grant := grants.First(); grant != nil {
		s.Abilities = append(s.Abilities, ability)
		if count, fixed := grant.Whole(grant.Effect.Count); fixed {
			s.Counts[ability] = count
		}
	} else if slices.ContainsFunc(grants, func(l *effect.Line) bool { return l.State == effect.Cancelled }) {
		s.Cancelled = append(s.Cancelled, ability)
	}
}

func (s *Standing) addInitiative(lines effect.Lines) {
	s.Initiative = lines.Total()
	if winner, _ := automaticWinner(lines); winner != nobody {
		s.Automatic = &outcomes[winner]
	}
}

func (s *Standing) addHonor(lines effect.Lines) {
	for _, sphere := range spheres {
		if decision := lines.Decision(sphere); decision != nil {
			s.Honor[sphere] = decision.Word()
		}
	}
	s.open = lines.Op(effect.Decide).Open()
}

func notGrant(l *effect.Line) bool { return l.Op() != effect.Grant }

func fromEnemy(l *effect.Line) bool { return l.FromEnemy }

// judgeRules gives each of the side's rules the best that became of its effects, on either side.
func (s *Standing) judgeRules(foe *Standing) {
	own := s.lines.Where(func(l *effect.Line) bool { return !l.FromEnemy })
	best := map[string]effect.State{}
	for _, line := range slices.Concat(own, foe.lines.Where(fromEnemy)) {
		if line.Rule.Formation != "" {
			id := line.Rule.OwnID()
			best[id] = max(best[id], line.State)
			s.Rules[id] = verdicts[best[id]]
		}
	}
}
