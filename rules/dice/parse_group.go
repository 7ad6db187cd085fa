package dice

import (
	"cmp"
	"slices"
	"strconv"

	"loremaster/rules/words"
)

// group reads the sides and the suffixes of some dice, whose count and D are read already.
func (p *parser) group(start int, count string) *group {
	g := &group{count: 1}
	if count != "" {
		g.count = whole(count)
	}
	p.sides(g)
	if g.count < 1 || g.count > MaxCount || g.sides < 2 || g.sides > MaxSides {
		p.fail(start, pastLimit, words.Later("there must be 1 to {dice} dice of 2 to {sides} sides", MaxCount, MaxSides))
	}
	for p.suffix(g) {
		continue
	}
	// Without rerolls at least two faces stand, so the roll can end.
	if p.mistake != nil || len(g.rerolls) == 0 {
		return g
	}
	switch standing := g.standingFaces(); {
	case len(standing) == 0:
		p.fail(start, impossible, words.Later("every face is rerolled, so the roll could never end"))
	case g.explodes && len(standing) == 1 && standing[0].value == g.highest():
		p.fail(start, impossible, words.Later("the only face that stands explodes, so the roll could never end"))
	}
	return g
}

func (p *parser) sides(g *group) {
	switch {
	case p.take("%"):
		g.sides = 100
	case p.take("f"):
		g.sides, g.fudge = 3, true
	case !p.atDigit():
		p.expected(words.Later("a number of sides, such as the 6 of 2D6"))
	default:
		written := p.digits()
		g.sides = whole(written)
		if written == "00" {
			g.sides = 100
		}
		if g.count == 1 && (g.sides == 66 || g.sides == 666) {
			g.digits, g.sides = len(strconv.Itoa(g.sides)), 6
		}
	}
}

// suffix reads one suffix, and reports whether there was one.
func (p *parser) suffix(g *group) bool {
	at := p.at
	switch {
	case p.take("!"):
		p.once(at, g.explodes, words.Later("these dice explode already"))
		g.explodes = true
	case p.take("ro"):
		p.reroll(at, g, true)
	case p.take("r"):
		p.reroll(at, g, false)
	case p.take("kl"):
		p.choose(at, g, choice{word: "kl"})
	case p.take("kh"), p.take("k"):
		p.choose(at, g, choice{word: "kh"})
	case p.take("dl"):
		p.choose(at, g, choice{word: "dl"})
	case p.take("dh"):
		p.choose(at, g, choice{word: "dh"})
	default:
		sign := p.comparison()
		if sign == "" {
			return false
		}
		p.once(at, g.counts != nil, words.Later("these dice are counted already"))
		g.counts = &test{sign: sign, number: p.number(words.Later("the number to compare each die with"))}
	}
	return p.mistake == nil
}

func (p *parser) once(at int, already bool, message words.Text) {
	if already {
		p.fail(at, notDice, message)
	}
}

func (p *parser) reroll(at int, g *group, once bool) {
	p.once(at, len(g.rerolls) > 0 && g.rerollsOnce != once, words.Later("r and ro cannot be mixed"))
	faces := test{sign: cmp.Or(p.comparison(), "=")}
	faces.number = p.number(words.Later("the face to reroll"))
	if p.mistake == nil && !slices.ContainsFunc(g.faces(), faces.passes) {
		p.fail(at, impossible, words.Later("the die has no such face to reroll"))
	}
	g.rerolls, g.rerollsOnce = append(g.rerolls, faces), once
}

func (p *parser) choose(at int, g *group, chosen choice) {
	p.once(at, g.choice.word != "", words.Later("these dice are kept or dropped already"))
	chosen.count = 1
	if p.atDigit() {
		chosen.count = whole(p.digits())
	}
	g.choice = chosen
	if kept := g.kept(); kept < 1 || kept > g.count {
		p.fail(at, impossible, words.Later("from 1 to {count} of the dice must be kept", g.count))
	}
}

// comparison reads a sign such as >=, or returns "".
func (p *parser) comparison() string {
	switch {
	case p.take(">="), p.take("≥"):
		return ">="
	case p.take("<="), p.take("≤"):
		return "<="
	case p.take(">"):
		return ">"
	case p.take("<"):
		return "<"
	case p.take("="):
		return "="
	}
	return ""
}

// number reads a whole number, which may be negative as a face of a dF is.
func (p *parser) number(what words.Text) int {
	sign := 1
	if p.take("-") {
		sign = -1
	}
	if !p.atDigit() {
		p.expected(what)
	}
	at := p.at
	size := whole(p.digits())
	if size > MaxBonus {
		p.fail(at, pastLimit, words.Later("a number can be at most {most}", MaxBonus))
	}
	return sign * size
}
