package effect

import (
	"fmt"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/dice"
)

func (c checker) calculator(calculator *book.Calculator) {
	if calculator.Base != "" {
		_, fault := parseSum(c.book, nil, string(calculator.Base))
		c.report("base", fault)
	}
	c.dice("dice", calculator.Dice)
	c.dice("against", calculator.Against)
	for i, each := range calculator.Cases {
		key := "case." + strconv.Itoa(i+1)
		_, fault := parseCondition(c.book, nil, each.When)
		c.report(key+".when", fault)
		c.dice(key+".dice", each.Dice)
	}
	for i, outcome := range calculator.Outcomes {
		c.withGaps("outcomes."+strconv.Itoa(i+1)+".roll", string(outcome.Roll), func(filled string) error {
			_, _, err := dice.D6.Span(filled)
			return err
		})
	}
	if calculator.Dice == "" && (calculator.Against != "" || calculator.Cases != nil || calculator.Outcomes != nil) {
		c.fail("id", `this calculator has no dice of its own; add a line such as dice = "2D6"`)
	}
	for i, key := range calculator.Facts {
		c.requireKnown("facts."+strconv.Itoa(i+1), key, "fact", c.facts)
	}
}

func (c checker) dice(key, written string) {
	if written == "" {
		return
	}
	c.withGaps(key, written, func(filled string) error {
		parse := dice.ParseSum
		if key == "dice" {
			parse = dice.Parse
		}
		if _, err := parse(filled); err != nil {
			return fmt.Errorf("%q is %w", filled, err)
		}
		return nil
	})
}

// withGaps checks each {sum} of a text, and then the text. That must be readable with some usual number in its gaps.
func (c checker) withGaps(key, written string, read func(filled string) error) {
	for _, sum := range sumsIn(written) {
		_, fault := parseSum(c.book, nil, sum)
		c.report(key, fault)
	}
	var err error
	for _, number := range []int{1, 2, 20, 6} {
		if err = read(fillGaps(written, func(string) int { return number })); err == nil {
			return
		}
	}
	c.fail(key, "%s", err)
}

// sumsIn lists the sums over facts that a text has in braces.
func sumsIn(text string) (sums []string) {
	fillGaps(text, func(sum string) int {
		if sum != totalGap {
			sums = append(sums, sum)
		}
		return 0
	})
	return sums
}

// expressionsOf lists every sum and condition of a calculator. Those with a mistake are nil.
func expressionsOf(b *book.Book, calculator *book.Calculator) []*expression {
	all := []*expression{baseOf(b, calculator)}
	texts := []string{calculator.Dice, calculator.Against}
	for _, each := range calculator.Cases {
		condition, _ := parseCondition(b, nil, each.When)
		all = append(all, condition)
		texts = append(texts, each.Dice)
	}
	for _, outcome := range calculator.Outcomes {
		texts = append(texts, string(outcome.Roll))
	}
	for _, text := range texts {
		for _, sum := range sumsIn(text) {
			parsed, _ := parseSum(b, nil, sum)
			all = append(all, parsed)
		}
	}
	return all
}
