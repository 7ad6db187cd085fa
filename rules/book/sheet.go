package book

// Sheet is a page for printing, at sheets/<its id without "sheet-">/. Its text
// says what it is for.
type Sheet struct {
	Meta
	Include []string `json:"include,omitempty" is:"prose" doc:"What it shows, in order: ids of records, paths of pages under content/, and anything else that ![[…]] embeds."`
	Each    []string `json:"each,omitempty" is:"prose" doc:"Levels of formation, such as Regiment. In place of one sheet, each formation of these levels gets its own, at sheets/<formation id>/."`
	Fill    []string `json:"fill,omitempty" is:"ref,prose" doc:"With each: ids of records, the most wanted first. A formation's sheet shows those that fit in what is left of its side."`
	Columns int      `json:"columns,omitempty" is:"prose" doc:"How many columns it prints in, from 1 to 3. The default is 2."`
}

// Kind implements Record.
func (*Sheet) Kind() Kind { return "sheet" }
