package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"loremaster/generator/load"
	"loremaster/generator/site"
	"loremaster/rules/tool"
)

type runCommand struct {
	Tool   string   `arg:"" optional:"" help:"A tool's name, a link copied from the site, or - to read one of either a line."`
	Params []string `arg:"" optional:"" name:"key=value" help:"Its parameters, or help to list them. A file is key=@path."`
	siteFlag
	JSON bool   `name:"json" xor:"format" help:"Print the answer as JSON."`
	As   string `xor:"format" placeholder:"FORMAT" help:"Print the answer as text, markdown, bbcode or a format of the tool's."`
}

func (c *runCommand) Run() error {
	if c.Tool == "-" && (len(c.Params) > 0 || c.As != "") {
		return misuse("run - reads its questions from standard input and prints JSON, so it takes no parameters and no --as")
	}
	builder, _, err := newBuilder(c.Site, "")
	if err != nil {
		return err
	}
	model, problems := builder.Resolve()
	if problems.Failed() {
		return report(problems)
	}
	engine := *model.Engine
	engine.NewSeed = func() string { return strings.ToLower(rand.Text()[:8]) }
	switch c.Tool {
	case "":
		return c.list(&engine)
	case "-":
		return answerLines(&engine, os.Stdin, os.Stdout)
	}
	return withRetirement(c.answer(&engine), model)
}

// withRetirement adds to a refusal where to find a retired record that it names.
func withRetirement(err error, model *site.Site) error {
	if err == nil {
		return nil
	}
	for _, gone := range model.Retired {
		if strings.Contains(err.Error(), tool.Quote(gone.ID)) {
			return fmt.Errorf("%w\nIt is retired; its last wording is at %s", err, model.BaseURL+gone.URL())
		}
	}
	return err
}

func (c *runCommand) answer(engine *tool.Engine) error {
	name, args, err := tool.ParseLink(c.Tool)
	if err != nil {
		return err
	}
	asked, err := engine.Tool(name)
	switch {
	case err != nil && name == c.Tool:
		return usageError{error: err}
	case err != nil:
		return err
	case len(c.Params) == 1 && c.Params[0] == "help":
		return describe(engine, asked)
	}
	typed, err := parseParams(c.Params)
	if err != nil {
		return usageError{error: err}
	}
	if err := readFileArguments(typed, asked.Parameters(engine.Book)); err != nil {
		return err
	}
	answer, err := engine.Ask(name, append(args, typed...))
	if refusal, ok := errors.AsType[*tool.Refusal](err); ok && refusal.Missing {
		return fmt.Errorf("%w; to list the parameters: loremaster run %s help", err, name)
	}
	if err != nil {
		return errors.New(engine.Book.Language().Explain(err))
	}
	return c.print(answer)
}

// readFileArguments puts a file's text in place of each @path, for the parameters that take a file.
func readFileArguments(args []tool.Arg, params []tool.Param) error {
	for i, arg := range args {
		path, namesFile := strings.CutPrefix(arg.Value, "@")
		takesFile := slices.ContainsFunc(params, func(param tool.Param) bool {
			return param.Name == arg.Name && param.Type == tool.File
		})
		if !namesFile || !takesFile {
			continue
		}
		text, err := readArgument(path)
		if err != nil {
			return err
		}
		args[i].Value = text
	}
	return nil
}

// readArgument returns the text of the file in key=@path. Only a typed argument can name one, never a link.
func readArgument(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, tool.MaxQuery+1))
	if err != nil {
		return "", err
	}
	if len(saved) > tool.MaxQuery {
		return "", fmt.Errorf("%s is larger than the limit of %d MB", path, tool.MaxQuery>>20)
	}
	text, err := load.Text(saved)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if text == "" {
		return "", fmt.Errorf("%s is empty", path)
	}
	return text, nil
}

func (c *runCommand) print(answer *tool.Answer) error {
	if c.JSON || c.As == "json" {
		return newEncoder(os.Stdout).Encode(answer)
	}
	text, err := answer.Export(cmp.Or(c.As, "text"))
	if err != nil {
		return err
	}
	for _, notice := range answer.Notices {
		if !strings.Contains(text, notice) {
			fmt.Fprintln(os.Stderr, "loremaster:", notice)
		}
	}
	_, err = io.WriteString(os.Stdout, text)
	return err
}

// newEncoder leaves the ampersands of links as they are.
func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

func (c *runCommand) list(engine *tool.Engine) error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, each := range engine.Offered() {
		if !c.JSON {
			_, _ = fmt.Fprintf(out, "%s\t%s\n", each.Name, each.Summary)
			continue
		}
		line := map[string]string{"tool": each.Name, "summary": each.Summary}
		if err := newEncoder(os.Stdout).Encode(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

func describe(engine *tool.Engine, asked *tool.Tool) error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(out, "%s: %s\n\n", asked.Name, engine.Book.Say(asked.Summary))
	for _, param := range asked.Parameters(engine.Book) {
		_, _ = fmt.Fprintf(out, "  %s\t%s\n", param.Name, param.Describe())
	}
	_, _ = fmt.Fprintf(out, "\nFormats for --as: %s\n", strings.Join(asked.AllFormats(), ", "))
	return out.Flush()
}
