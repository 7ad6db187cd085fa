package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/output"
	"loremaster/generator/pdf"
	"loremaster/generator/site"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

type pdfCommand struct {
	Sheets []string `arg:"" optional:"" name:"sheet" help:"Sheets or units by name, or a force's link. The default is every sheet."`
	siteFlag
	Book  []string `placeholder:"FOLDER" help:"Print a book or any folder of content/, with its contents. / is the whole site."`
	Out   string   `placeholder:"DIR" help:"The folder to write to. The default is pdf."`
	Paper string   `default:"a4" placeholder:"a4|letter" help:"The size of paper."`
}

// printJob is a sheet, the front page of a book, or a tool's page with its answer; and the name of its file.
type printJob struct {
	entry  *site.Entry
	answer *tool.Answer
	file   string
}

func (c *pdfCommand) Run() error {
	paper, known := pdf.Papers[strings.ToLower(c.Paper)]
	if !known {
		return misuse("--paper must be a4 or letter, not %q", c.Paper)
	}
	builder, dir, err := newBuilder(c.Site, "")
	if err != nil {
		return err
	}
	c.Out = outFolder(c.Out, "pdf", dir)
	built, problems := builder.Load()
	if err := reportOn(built, dir, problems); err != nil {
		return err
	}
	jobs, err := c.jobs(built.Site)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	printer, err := pdf.Start(ctx, built, paper)
	if err != nil {
		return err
	}
	defer printer.Close()
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return output.Explain(err)
	}
	for i, job := range jobs {
		fmt.Fprintf(os.Stderr, "[%d/%d] Printing %s\n", i+1, len(jobs), job.entry.Title)
		if err := job.print(printer, filepath.Join(c.Out, job.file)); err != nil {
			return explained(built, err)
		}
	}
	return nil
}

func (j printJob) print(printer *pdf.Printer, path string) error {
	document, err := j.document(printer)
	if err != nil {
		return err
	}
	if err := output.Replace(path, document.Bytes); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

func (j printJob) document(printer *pdf.Printer) (*pdf.Document, error) {
	switch {
	case j.answer != nil:
		return printer.Answer(j.answer)
	case j.entry.Sheet != nil:
		return printer.Sheet(j.entry)
	}
	return printer.Book(j.entry)
}

// jobs finds all that was asked for, so that a wrong name is reported before anything is printed.
func (c *pdfCommand) jobs(model *site.Site) (jobs []printJob, err error) {
	if len(c.Sheets) == 0 && len(c.Book) == 0 && len(model.Sheets) == 0 && model.Config.WrittenFor != "" {
		c.Book = []string{"/"} // such a folder has no sheets, so the whole of it is meant
	}
	if len(c.Sheets) == 0 && len(c.Book) == 0 {
		return everySheet(model)
	}
	all := listPrintables(model)
	for _, given := range c.Sheets {
		job, err := all.sheet(given)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, apart(job, jobs))
	}
	for _, given := range c.Book {
		job, found := all.folders[strings.Trim(given, "./")]
		if !found {
			return nil, fmt.Errorf("there is no book or folder %q%s", given, names.Hint(given, slices.Collect(maps.Keys(all.folders))))
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

func everySheet(model *site.Site) (jobs []printJob, err error) {
	if len(model.Sheets) == 0 {
		return nil, fmt.Errorf("%s has no sheets; add a [[sheet]] record, or print the whole site with --book /", model.Config.Title)
	}
	for _, sheet := range model.Sheets {
		jobs = append(jobs, sheetJob(sheet))
	}
	return jobs, nil
}

func sheetJob(sheet *site.Entry) printJob {
	return printJob{entry: sheet, file: sheet.Sheet.Name + ".pdf"}
}

// printables holds whatever a site can print, by name.
type printables struct {
	model           *site.Site
	sheets, folders map[string]printJob
}

func listPrintables(model *site.Site) printables {
	all := printables{model: model, sheets: map[string]printJob{}, folders: map[string]printJob{}}
	for _, sheet := range model.Sheets {
		all.sheets[sheet.Sheet.Name] = sheetJob(sheet)
	}
	for _, page := range model.Pages {
		folder := strings.TrimSuffix(strings.TrimSuffix(page.Address, "/"), ".html")
		file := strings.ReplaceAll(cmp.Or(folder, "site"), "/", "-") + "-book.pdf"
		all.folders[folder] = printJob{entry: page, file: file}
	}
	return all
}

// sheet finds a sheet by its name, its address, its file or the id of its record. A folder's name will do too.
// Failing those, it is a tool's link, or the name of something that a tool lays out for paper.
func (p printables) sheet(given string) (printJob, error) {
	if strings.Contains(given, "?") {
		return p.linked(given)
	}
	name := strings.Trim(strings.ToLower(given), "/")
	name = strings.TrimSuffix(name, ".pdf")
	name = strings.TrimPrefix(name, "sheets/")
	job := cmp.Or(p.sheets[name], p.sheets[strings.TrimPrefix(name, "sheet-")], p.folders[name])
	if job.entry != nil {
		return job, nil
	}
	if sheet := p.model.SheetOf(p.model.Record(name)); sheet != nil {
		return sheetJob(sheet), nil
	}
	if answer := pdf.PaperNamed(p.model.Engine, given); answer != nil {
		return p.answerJob(answer, strings.Join(names.Words(given), "-")), nil
	}
	hint := names.Hint(name, slices.Collect(maps.Keys(p.sheets)))
	return printJob{}, fmt.Errorf("there is no sheet %q%s\nThe site's sheets/ page lists them all", given, hint)
}

// linked finds what a tool's link gives to print. Its file is named after that tool.
func (p printables) linked(link string) (printJob, error) {
	answer, err := pdf.PaperFor(p.model.Engine, link)
	if err != nil {
		return printJob{}, err
	}
	name, _, err := tool.ParseLink(link)
	return p.answerJob(answer, name), err
}

func (p printables) answerJob(answer *tool.Answer, name string) printJob {
	const longestName = 80
	for _, notice := range answer.Notices {
		fmt.Fprintln(os.Stderr, notice)
	}
	if !p.model.Public {
		fmt.Fprintln(os.Stderr, "This site has no public address (base_url), so the QR codes will work only on this computer.")
	}
	letters := []rune(name)
	file := string(letters[:min(len(letters), longestName)]) + ".pdf"
	return printJob{entry: p.model.At(tool.Address(answer.Tool, "")), answer: answer, file: file}
}

// apart numbers an answer's file if an earlier job has its name.
func apart(job printJob, earlier []printJob) printJob {
	stem := strings.TrimSuffix(job.file, ".pdf")
	taken := func(other printJob) bool { return other.file == job.file }
	for number := 2; job.answer != nil && slices.ContainsFunc(earlier, taken); number++ {
		job.file = fmt.Sprintf("%s-%d.pdf", stem, number)
	}
	return job
}
