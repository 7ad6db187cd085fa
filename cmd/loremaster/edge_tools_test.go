package main

import (
	"fmt"
	"strings"
	"testing"
)

const oneRowTable = "[[table]]\nid = 't'\nname = 'T'\ndice = 'd6'\nrows = [{ roll = '1+', text = '%s' }]\n"

func generatorOf(id, text string) string {
	return fmt.Sprintf("[[generator]]\nid = '%s'\nname = 'G'\ntext = '%s'\n", id, text)
}

// generatorWith is a site whose generator g has so many gaps.
func generatorWith(gaps int) files {
	return records(generatorOf("g", strings.Repeat("{{roll:d6}} ", gaps)))
}

// calculator declares the tool snatch, which starts from a sum.
func calculator(base string) string {
	return "[[calculator]]\nid = 'snatch'\nname = 'Snatch'\nsubject = 'snatch'\nbase = '" + base + "'\n"
}

func rolling(params ...string) trial {
	return running(records(""), append([]string{"roll"}, params...)...)
}

func TestEdgesOfDice(t *testing.T) {
	tryEdges(t, []edge{
		{
			name:  "characters",
			most:  200,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return rolling("odds=yes", "dice="+strings.Repeat("d6+", 66)+strings.Repeat("1", n-198))
			},
			refusal: `dice: .*limit.* 200`,
		},
		{
			name:  "dice",
			most:  100,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return rolling("odds=yes", fmt.Sprintf("dice=%dd10kh50", n))
			},
			refusal: `dice: .*limit.* 100`,
		},
		{
			name:  "sides",
			most:  1000,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return rolling("odds=yes", fmt.Sprintf("dice=4d%dkh3", n))
			},
			refusal: `dice: .*limit.* 1000`,
		},
		{
			name: "a number",
			most: 1_000_000,
			try: func(_ *testing.T, n int) trial {
				return rolling(fmt.Sprint("dice=d6+", n)).showing(`^100000[1-6] on`)
			},
			refusal: `at character 4.*at most 1000000`,
		},
		{
			name: "a total",
			most: 999_999_999_999_999,
			try: func(_ *testing.T, n int) trial {
				dice := fmt.Sprint("dice=999999*1000000*1000+999999*1000+", n-999_999_999_999_000)
				return rolling(dice).showing(`(?s)^999999999999999 on.*The average is 999999999999999\.\s`)
			},
			refusal: `at character \d+.*more than 15 digits`,
		},
		{
			// Each further side makes 1,000 more totals.
			name: "different totals",
			most: 500_000,
			try: func(_ *testing.T, n int) trial {
				sides := (n + 999) / 1000
				return rolling("odds=yes", fmt.Sprint("dice=d1000*1000+d", sides)).showing(`The average is 500750\.5`)
			},
			refusal: `dice: .*past the limit for odds`,
		},
		{
			// Each die keeps only its top two faces, so 59 explosions are likelier than 1 in 10^18.
			// Each further side then adds 59 to the span of each of the 40 dice.
			name:   "the span of exploding dice",
			most:   2_000_000,
			margin: 40 * 59 / 2,
			try: func(_ *testing.T, n int) trial {
				sides := (n + 40*59 - 1) / (40 * 59)
				return rolling("odds=yes", fmt.Sprintf("dice=40d%dr<%d!", sides, sides-1)).showing(`The average is %d\b`, 40*(2*sides-1))
			},
			refusal: `dice: .*past the limit for odds`,
		},
		{
			name: "dice in a row",
			most: 20,
			try: func(_ *testing.T, n int) trial {
				table := fmt.Sprintf(oneRowTable, strings.Repeat("2d6 geese, ", n-1)+"3d8 ducks")
				return running(records(table), "table", "id=t").showing(`3d8 \(\d+\) ducks`)
			},
			fallback: `2d6 \(\d+\) geese, 3d8 ducks`,
		},
	})
}

func TestEdgesOfGenerators(t *testing.T) {
	tryEdges(t, []edge{
		{
			name:  "texts",
			most:  20,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return running(generatorWith(1), "generate", "id=g", fmt.Sprint("count=", n))
			},
			refusal: `count: .*from 1 to 20`,
		},
		{
			name:  "bytes of a text",
			most:  64 * kilobyte,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				inner := generatorOf("inner", strings.Repeat("a", kilobyte))
				text := "{{roll:inner as x}}" + strings.Repeat("{{roll:x}}", 63) + strings.Repeat("b", n-64*kilobyte)
				return running(records(inner+generatorOf("g", text)), "generate", "id=g")
			},
			refusal: `(64 KB|65536).*limit|limit.*(64 KB|65536)`,
		},
		{
			// Each gap on the table is one roll for its row, and 19 for the dice in it.
			name:  "rolls",
			most:  20_000,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				table := fmt.Sprintf(oneRowTable, strings.Repeat("2d6 geese, ", 19))
				gaps := strings.Repeat("{{roll:t}}", 50) + strings.Repeat("{{roll:d6}}", n-20_000)
				return running(records(generatorOf("g", gaps)+table), "generate", "id=g", "count=20")
			},
			refusal: `more than 20000 rolls`,
		},
		{
			name:  "rerolls",
			most:  500,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return running(generatorWith(1), "generate", "id=g", "reroll=1"+strings.Repeat(",1", n-1))
			},
			refusal: `reroll: .*500`,
		},
	})
}

func TestEdgesOfTools(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "the result of a sum",
			most: 1_000_000,
			try: func(_ *testing.T, n int) trial {
				return running(records(calculator(fmt.Sprint("1000 * 1000 + ", n-1_000_000))), "snatch").showing(`\b%d\b`, n)
			},
			fallback: `\b1000000\b`,
		},
		{
			name: "choices in a menu",
			most: 2500,
			try: func(_ *testing.T, n int) trial {
				tables := numbered("[[table]]\nid = 't%[1]d'\nname = 'T%[1]d'\ndice = 'd6'\nrows = [{ roll = '1+', text = 'Geese' }]\n", n)
				return building(records(tables), "tools/table/").showing(`<option[^>]* value="t2500"`)
			},
			fallback: `<input[^>]* type="text"[^>]* name="id"`,
		},
		{
			name: "own modifiers",
			most: 20,
			try: func(_ *testing.T, n int) trial {
				return running(records(calculator("0")), "snatch", "modifier="+numbered("2 reason%d,", n)).showing(`\b40\b`)
			},
			refusal: `modifier: the limit is 20`,
		},
		{
			name: "an own bonus",
			most: 99,
			try: func(_ *testing.T, n int) trial {
				return running(records(calculator("0")), "snatch", fmt.Sprint("modifier=+", n)).showing(`\b99\b`)
			},
			refusal: `modifier: .*from -99 to 99`,
		},
		{
			name: "an own penalty",
			most: 99,
			try: func(_ *testing.T, n int) trial {
				return running(records(calculator("0")), "snatch", fmt.Sprint("modifier=-", n)).showing(`[-−]99\b`)
			},
			refusal: `modifier: .*from -99 to 99`,
		},
		{
			// It is measured as a link has it.
			name: "bytes of a log",
			most: 512 * kilobyte,
			try: func(_ *testing.T, n int) trial {
				const note = "Tlast"
				log := "B" + notesOf(n-len("log=B"+note+"Z"))
				return following(battleLink + log + "Z&do=note&do.text=last").showing(note + "Z")
			},
			refusal: `the log is full.* 524288`,
		},
		{
			name: "characters of a typed value",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				text := strings.Repeat("a", n)
				return following(battleLink+"BZ&do=note&do.text="+text).showing("T%sZ", text)
			},
			refusal: `do.text: .*limit of 200`,
		},
		{
			name: "characters of a typed list",
			most: 2000,
			try: func(_ *testing.T, n int) trial {
				units := padded(numbered("%02d"+strings.Repeat("b", 97)+",", 19), "z", n)
				return running(nil, "solo", "do=start", "do.units="+units).showing("az")
			},
			refusal: `do.units: .*limit of 2000`,
		},
	})
}

const battleLink = "battle?force=wolf&enemy=falcon&seed=a&log="

// notesOf is a stretch of a battle's log, with so many bytes.
func notesOf(size int) string {
	const usual = 100
	last := usual + size%usual
	return strings.Repeat(padded("T", "", usual), (size-last)/usual) + padded("T", "", last)
}
