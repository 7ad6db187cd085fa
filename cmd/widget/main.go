//go:build js && wasm

package main

import (
	"syscall/js"

	"loremaster/internal/lightjson"
)

func main() {
	host := js.Global().Get("loremaster")
	responder := newResponder(
		func(file string) string { return await(host.Call("records", file)) },
		func() string { return host.Call("newSeed").String() },
	)
	// A site's own copy of the worker may be older than languages.
	if language := host.Get("language"); language.Truthy() {
		responder.speak(language.String())
	}
	for {
		var question question
		if err := lightjson.Read(await(host.Call("next")), &question); err != nil {
			panic(err)
		}
		host.Call("reply", lightjson.Write(responder.reply(question)))
	}
}

// await waits for a promise of text.
func await(promise js.Value) string {
	kept := make(chan string, 1)
	keep := js.FuncOf(func(_ js.Value, args []js.Value) any {
		kept <- args[0].String()
		return nil
	})
	defer keep.Release()
	promise.Call("then", keep)
	return <-kept
}
