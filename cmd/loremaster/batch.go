package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"loremaster/rules/tool"
)

// answerLines answers one question a line, in order. The questions that are waiting are
// answered on all cores, and before any more are read, so that a bot can hold a conversation.
func answerLines(engine *tool.Engine, in io.Reader, out io.Writer) error {
	const mostAtOnce, bufferSize = 128, 1 << 16
	// PowerShell saves a file of questions as UTF-16.
	in = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	questions := bufio.NewReaderSize(in, bufferSize)
	answers := bufio.NewWriterSize(out, bufferSize)
	var replies [mostAtOnce]bytes.Buffer
	var firstFailure error
	for {
		lines, readErr := waitingLines(questions, mostAtOnce)
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, line := range lines {
			group.Go(func() error { return answerLine(engine, line, &replies[i]) })
		}
		failure := group.Wait()
		firstFailure = cmp.Or(firstFailure, failure)
		for i := range lines {
			_, _ = replies[i].WriteTo(answers) // Flush reports a failure
		}
		if err := answers.Flush(); err != nil {
			return err
		}
		if errors.Is(readErr, io.EOF) {
			return firstFailure
		}
		if readErr != nil {
			return readErr
		}
	}
}

// answerLine writes a question's answer, or else its error and returns errReported.
func answerLine(engine *tool.Engine, line string, out io.Writer) error {
	failure := writeAnswer(engine, line, out)
	if failure == nil {
		return nil
	}
	if err := newEncoder(out).Encode(map[string]string{"error": engine.Book.Language().Explain(failure)}); err != nil {
		return err
	}
	return errReported
}

func writeAnswer(engine *tool.Engine, line string, out io.Writer) error {
	name, args, err := parseQuestion(line)
	if err != nil {
		return err
	}
	answer, err := engine.Ask(name, args)
	if err != nil {
		return err
	}
	return newEncoder(out).Encode(answer)
}

// waitingLines waits for one line, and takes with it those that have already arrived whole. It drops blank ones.
func waitingLines(in *bufio.Reader, most int) ([]string, error) {
	var lines []string
	for {
		line, err := readLine(in)
		if strings.TrimFunc(line, isBlank) != "" {
			lines = append(lines, line)
		}
		if err != nil || len(lines) == most || !hasWholeLine(in) {
			return lines, err
		}
	}
}

func hasWholeLine(in *bufio.Reader) bool {
	arrived, _ := in.Peek(in.Buffered())
	return bytes.IndexByte(arrived, '\n') >= 0
}

// readLine keeps only enough of an overlong line for the engine to refuse it.
func readLine(in *bufio.Reader) (string, error) {
	var line []byte
	for {
		more, err := in.ReadSlice('\n')
		if len(line) <= 2*tool.MaxQuery {
			line = append(line, more...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return string(line), err
		}
	}
}
