package compat

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var publicPackages = []string{module, module + "/grid", module + "/rule", module + "/pattern", module + "/identify"}

func TestAPI(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release string) {
		checkListing(t, filepath.Join(release, "api.txt"), listAPI(t))
	})
}

// An apiListing has a line for each thing that a user of the public packages can rely on.
type apiListing struct {
	lines []string
	// publicNames lets a type move into internal, and leave an alias behind.
	publicNames map[string]string
}

func listAPI(t *testing.T) []string {
	l := apiListing{publicNames: map[string]string{}}
	objects := exportedObjects(t)
	for _, object := range objects {
		if name, ok := object.(*types.TypeName); ok && name.IsAlias() {
			l.publicNames[types.Unalias(name.Type()).String()] = name.Pkg().Name() + "." + name.Name()
		}
	}
	for _, object := range objects {
		name := object.Pkg().Name() + "." + object.Name()
		switch o := object.(type) {
		case *types.Const:
			l.add("%s: const %s = %s", name, l.spell(o.Type()), o.Val().ExactString())
		case *types.Var:
			l.add("%s: var %s", name, l.spell(o.Type()))
		case *types.Func:
			l.add("%s: %s", name, l.spell(o.Type()))
		case *types.TypeName:
			l.addType(name, o.Type())
		}
	}
	return l.lines
}

func exportedObjects(t *testing.T) []types.Object {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	var objects []types.Object
	for _, path := range publicPackages {
		p, err := compiled.Import(path)
		check(t, err)
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				objects = append(objects, p.Scope().Lookup(name))
			}
		}
	}
	return objects
}

func (l *apiListing) add(format string, args ...any) {
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func (l *apiListing) addType(name string, typ types.Type) {
	if types.Comparable(typ) {
		l.add("%s: comparable", name)
	}
	if _, ok := typ.Underlying().(*types.Struct); ok {
		l.add("%s: type struct", name)
		l.addFields(name, typ)
	} else {
		// An interface is spelt whole, since a new method would break its implementations.
		l.add("%s: type %s", name, l.spell(typ.Underlying()))
	}
	for receiver, owner := range map[string]types.Type{"value": typ, "pointer": types.NewPointer(typ)} {
		for method := range types.NewMethodSet(owner).Methods() {
			if method.Obj().Exported() {
				l.add("%s.%s: %s method %s", name, method.Obj().Name(), receiver, l.spell(method.Type()))
			}
		}
	}
}

// addFields lists a struct's exported fields, with those that it has by embedding.
func (l *apiListing) addFields(name string, typ types.Type) {
	if pointer, ok := typ.(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	structure, ok := typ.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for field := range structure.Fields() {
		if field.Exported() {
			l.add("%s.%s: field %s", name, field.Name(), l.spell(field.Type()))
		}
		if field.Embedded() {
			l.addFields(name, field.Type())
		}
	}
}

var qualifiedName = regexp.MustCompile(`[\w./]+/\w+\.\w+`)

// spell writes a type without the names of parameters, import paths, or internal names.
func (l *apiListing) spell(typ types.Type) string {
	return qualifiedName.ReplaceAllStringFunc(withoutNames(typ).String(), func(name string) string {
		if !strings.Contains(name, "/internal/") {
			return name[strings.LastIndex(name, "/")+1:]
		}
		if public, ok := l.publicNames[name]; ok {
			return public
		}
		return "<internal>"
	})
}

// withoutNames drops the names of a function type's parameters and results.
func withoutNames(typ types.Type) types.Type {
	f, ok := typ.(*types.Signature)
	if !ok {
		return typ
	}
	unnamed := func(named *types.Tuple) *types.Tuple {
		var bare []*types.Var
		for parameter := range named.Variables() {
			bare = append(bare, types.NewParam(token.NoPos, nil, "", withoutNames(parameter.Type())))
		}
		return types.NewTuple(bare...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
}
