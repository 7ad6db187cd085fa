package effect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/words"
)

var (
	// spoken is how a sentence puts an operator.
	spoken = map[string]string{
		"<=":  words.Phrase("{left} is at most {right}"),
		">=":  words.Phrase("{left} is at least {right}"),
		"!=":  words.Phrase("{left} is not {right}"),
		"=":   words.Phrase("{left} is {right}"),
		"<":   words.Phrase("{left} is under {right}"),
		">":   words.Phrase("{left} is over {right}"),
		"and": words.Phrase("{left} and {right}"),
		"or":  words.Phrase("{left} or {right}"),
		"*":   "{left} × {right}",
		"/":   "{left} ÷ {right}",
	}
	// ranked is how a sentence compares a choice with one of its values.
	ranked = map[string]string{
		"<=": words.Phrase("at most {value}"),
		">=": words.Phrase("at least {value}"),
		"<":  words.Phrase("under {value}"),
		">":  words.Phrase("over {value}"),
	}
	// binding is how tightly an operator binds.
	binding = map[string]int{"or": 1, "and": 2, "not": 3, "+": 4, "-": 4, "*": 5, "/": 5}
	// opposite is what an operator becomes under a not.
	opposite = map[string]string{"and": "or", "or": "and", "<=": ">", ">=": "<", "!=": "=", "=": "!=", "<": ">=", ">": "<="}
)

// clause is one part of a condition, with the reason to show when it fails.
type clause struct {
	when *expression
	why  string
}

// clausesOf splits a condition at each and.
func clausesOf(b *book.Book, when *expression) []clause {
	switch {
	case when == nil:
		return nil
	case when.op == "and":
		return append(clausesOf(b, when.operands[0]), clausesOf(b, when.operands[1])...)
	}
	return []clause{{when: when, why: onlyIf(b, when)}}
}

func onlyIf(b *book.Book, when *expression) string {
	return b.Say("only if {condition}", describe(b, when, "", false))
}

// firstFailure gives the reason for the first clause that fails, or "".
func (ev evaluator) firstFailure(clauses []clause) string {
	for _, each := range clauses {
		if ev.evaluate(each.when).no() {
			return each.why
		}
	}
	return ""
}

// listFacts names facts within a sentence.
func listFacts(b *book.Book, names []string, separator string) string {
	labels := make([]string, len(names))
	for i, name := range names {
		fact, ok := findFact(b, name)
		switch {
		case !ok:
			labels[i] = name
		case name == enemyKey:
			labels[i] = b.Say("the enemy")
		case fact.enemy:
			labels[i] = b.Say("the enemy's {fact}", lowerFirst(b, fact.Name))
		default:
			labels[i] = lowerFirst(b, fact.Name)
		}
	}
	return strings.Join(labels, separator)
}

// describe puts an expression, or its negation, into words. outer is the operator that it stands inside, or "".
func describe(b *book.Book, e *expression, outer string, negated bool) string {
	switch e.op {
	case "not":
		return describe(b, e.operands[0], outer, !negated)
	case constantLeaf:
		return strconv.FormatFloat(e.number, 'f', -1, 64)
	case numberLeaf:
		return e.fact.ofItsSide(b, cmp.Or(e.fact.Says, lowerFirst(b, e.fact.Name)))
	case hasLeaf, withinLeaf:
		return describeTest(b, e, negated)
	case grantedLeaf:
		ability := b.Lookup("rule", e.words[0]).Head().Name
		if negated {
			return b.Say("it lacks {ability}", ability)
		}
		return b.Say("it has {ability}", ability)
	}
	return describeOperation(b, e, outer, negated)
}

func describeOperation(b *book.Book, e *expression, outer string, negated bool) string {
	op := e.op
	if negated {
		op = opposite[op]
	}
	if e.operands[0].op == rankLeaf {
		return describeRank(b, e, op)
	}
	parts := make([]string, len(e.operands))
	for i, operand := range e.operands {
		// A not passes through and and or, and stops at a comparison.
		parts[i] = describe(b, operand, op, negated && operand.isCondition())
	}
	if slices.Contains(functions, op) {
		return op + "(" + strings.Join(parts, ", ") + ")"
	}
	if isSign := op == "+" || op == "-"; isSign && parts[0] == "0" {
		return op + parts[1]
	}
	text := b.Say(cmp.Or(spoken[op], "{left} "+op+" {right}"), parts[0], parts[1])
	if needsBrackets(op, outer) {
		return "(" + text + ")"
	}
	return text
}

func needsBrackets(op, outer string) bool {
	// An and within an or is bracketed too, since a reader does not know which binds tighter.
	if op == "and" && outer == "or" {
		return true
	}
	own, binds := binding[op]
	return binds && own < binding[outer]
}

// describeRank words the comparison of a choice with one of its values, as "the light is at least dusk".
func describeRank(b *book.Book, e *expression, op string) string {
	fact := e.operands[0].fact
	word := fact.Values[int(e.operands[1].number)]
	return fact.claim(b, b.Say(ranked[op], valueName(b, fact.Fact, word)), false)
}

func describeTest(b *book.Book, e *expression, negated bool) string {
	if e.fact.Type == flagType {
		testsForNo := e.words[0] == "no"
		return e.fact.claim(b, "", negated != testsForNo)
	}
	values := make([]string, len(e.words))
	for i, word := range e.words {
		values[i] = valueName(b, e.fact.Fact, word)
	}
	switch {
	case e.op == withinLeaf && negated:
		return e.fact.ofItsSide(b, b.Say("it has units from outside {values}", joinWithOr(b, values)))
	case e.op == withinLeaf:
		return e.fact.ofItsSide(b, b.Say("it has only units of {values}", joinWithOr(b, values)))
	}
	return e.fact.claim(b, joinWithOr(b, values), negated)
}

// joinWithOr writes "a, b or c".
func joinWithOr(b *book.Book, items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return b.Say("{left} or {right}", strings.Join(items[:last], ", "), items[last])
}

// valueName is what a sentence calls one of a fact's values.
func valueName(b *book.Book, fact *book.Fact, word string) string {
	if formation := b.Lookup("formation", word); formation != nil && holdsFormations(fact) {
		return formation.Head().Name
	}
	return cmp.Or(fact.Labels[word], strings.ReplaceAll(word, "-", " "))
}

// valuesGap is where the values go in what a fact says.
const valuesGap = "{}"

// claim says, or denies, that a fact has one of the values listed.
func (r reference) claim(b *book.Book, values string, denied bool) string {
	says, denies := r.usualWording(b)
	var text string
	switch {
	case !denied:
		text = cmp.Or(r.Says, says)
	case r.Denies == "" && strings.Contains(r.Says, " is "):
		text = strings.Replace(r.Says, " is ", " is not ", 1)
	default:
		text = cmp.Or(r.Denies, denies)
	}
	return strings.Replace(r.ofItsSide(b, text), valuesGap, values, 1)
}

// usualWording is the says and the denies of a fact that gives none.
func (r reference) usualWording(b *book.Book) (says, denies string) {
	name := lowerFirst(b, r.Name)
	switch r.Type {
	case flagType:
		return b.Say("“{fact}” is on", r.Name), b.Say("“{fact}” is off", r.Name)
	case setType, formationsType:
		return b.Say("{label}: {text}", name, valuesGap), b.Say("{fact}: no {values}", name, valuesGap)
	}
	return b.Say("{left} is {right}", name, valuesGap), b.Say("{left} is not {right}", name, valuesGap)
}

// ofItsSide turns words about a side into words about its enemy, if the fact is the enemy's.
func (r reference) ofItsSide(b *book.Book, text string) string {
	if !r.enemy {
		return text
	}
	first, rest, _ := strings.Cut(text, " ")
	switch first {
	case "it":
		return "its enemy " + rest
	case "its":
		return "its enemy's " + rest
	}
	return b.Say("{claim} for its enemy", text)
}
