package api

import (
	"fmt"
	"go/types"
	"strings"
)

// promises is all that some packages offer to a program that imports them. Each promise
// is a line, "name sort detail", and a later version must still make every one.
type promises struct {
	lines map[string]bool
	// aliases gives the type behind each name that is an alias.
	aliases map[string]string
}

func promisesOf(packages []*types.Package) promises {
	p := promises{lines: map[string]bool{}, aliases: map[string]string{}}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				p.addObject(object)
			}
		}
	}
	return p
}

func (p promises) add(words ...string) { p.lines[strings.Join(words, " ")] = true }

func (p promises) addObject(object types.Object) {
	name := nameOf(object)
	switch object := object.(type) {
	case *types.Const:
		p.add(name, "const", typeText(object.Type()), "=", object.Val().ExactString())
	case *types.Var:
		p.add(name, "var", typeText(object.Type()))
	case *types.Func:
		p.add(name, typeText(object.Type()))
	case *types.TypeName:
		if object.IsAlias() {
			p.aliases[name] = typeText(object.Type())
		}
		p.addType(name, types.Unalias(object.Type()))
	}
}

func (p promises) addType(name string, t types.Type) {
	parameters := ""
	if named, ok := t.(*types.Named); ok && named.TypeArgs().Len() == 0 {
		parameters = typeParamsText(named.TypeParams())
	}
	p.add(name, "type"+parameters, shapeOf(t))
	if types.Comparable(t) {
		p.add(name, "comparable")
	}
	for field := range fieldNames(t, map[types.Type]bool{}) {
		// The lookup leaves out a field that another hides, or that two embedded structs both have.
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, field)
		if found, isField := found.(*types.Var); isField {
			p.add(name+"."+field, "field", typeText(found.Type()))
		}
	}
	for receiver, sort := range map[types.Type]string{t: "value-method", types.NewPointer(t): "method"} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				p.add(name+"."+method.Obj().Name(), sort, typeText(method.Type()))
			}
		}
	}
}

// shapeOf is what must stay the same in a type. A struct may gain fields, but an interface
// may gain methods only if no other package can implement it.
func shapeOf(t types.Type) string {
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		return "struct"
	case *types.Interface:
		for method := range underlying.Methods() {
			if !method.Exported() {
				return "sealed interface"
			}
		}
	}
	return typeText(t.Underlying())
}

// fieldNames returns the exported fields of a struct, and of the structs that it embeds.
func fieldNames(t types.Type, visited map[types.Type]bool) map[string]bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || visited[structure] {
		return nil
	}
	visited[structure] = true
	names := map[string]bool{}
	for field := range structure.Fields() {
		if field.Exported() {
			names[field.Name()] = true
		}
		if !field.Embedded() {
			continue
		}
		for promoted := range fieldNames(field.Type(), visited) {
			names[promoted] = true
		}
	}
	return names
}

func nameOf(object types.Object) string {
	switch {
	case object.Pkg() == nil:
		return object.Name()
	case !object.Exported():
		return "unexported"
	}
	return strings.TrimPrefix(object.Pkg().Path(), "loremaster/") + "." + object.Name()
}

// typeText writes a type without what a caller cannot depend on: aliases, and the names of parameters.
func typeText(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // so that byte and uint8 are one
	case *types.Named:
		return nameOf(t.Obj()) + bracketed(typeTexts(t.TypeArgs()))
	case *types.TypeParam:
		return fmt.Sprint("T", t.Index())
	case *types.Pointer:
		return "*" + typeText(t.Elem())
	case *types.Slice:
		return "[]" + typeText(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), typeText(t.Elem()))
	case *types.Map:
		return "map[" + typeText(t.Key()) + "]" + typeText(t.Elem())
	case *types.Signature:
		return signatureText(t)
	case *types.Interface:
		return interfaceText(t)
	default:
		return types.TypeString(t, nil)
	}
}

func signatureText(signature *types.Signature) string {
	parameters := tupleTexts(signature.Params())
	if signature.Variadic() {
		last := len(parameters) - 1
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := "func" + typeParamsText(signature.TypeParams()) + "(" + strings.Join(parameters, ", ") + ")"
	if signature.Results().Len() > 0 {
		text += " (" + strings.Join(tupleTexts(signature.Results()), ", ") + ")"
	}
	return text
}

func interfaceText(t *types.Interface) string {
	if !t.IsMethodSet() {
		return types.TypeString(t, nil)
	}
	var methods []string
	for method := range t.Methods() {
		methods = append(methods, method.Name()+strings.TrimPrefix(typeText(method.Type()), "func"))
	}
	return "interface{" + strings.Join(methods, "; ") + "}"
}

func typeParamsText(parameters *types.TypeParamList) string {
	var constraints []string
	for parameter := range parameters.TypeParams() {
		constraints = append(constraints, typeText(parameter)+" "+typeText(parameter.Constraint()))
	}
	return bracketed(constraints)
}

func typeTexts(list *types.TypeList) (texts []string) {
	for t := range list.Types() {
		texts = append(texts, typeText(t))
	}
	return texts
}

func tupleTexts(tuple *types.Tuple) (texts []string) {
	for variable := range tuple.Variables() {
		texts = append(texts, typeText(variable.Type()))
	}
	return texts
}

func bracketed(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
