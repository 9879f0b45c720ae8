"""What the manual shows and these tests do not run, and why. Anything else unknown is a failure."""

BUILDS = "it builds or tests sinew itself"

# By the first word of an indented line.
PROGRAMS = {
    "make": BUILDS + "; docs/names checks the target",
    "cmake": BUILDS,
    "cd": "it leads to CTest or to a server",
    "sudo": "it installs on the system",
    "cc": "it needs an installed sinew; package/linking and package/one-file-gcc do the like",
    "node": "it needs a build for WebAssembly",
    "godot": "it needs the engine",
    "build/examples/engines/ogre_mesh": "it opens a window",
    "build/examples/engines/irrlicht_mesh": "it opens a window",
}

SUBCOMMANDS = {"view": "it opens a window; docs/names checks its flags"}

LANGUAGES = {
    "cmake": "it needs a project around it; tests/package builds the like",
    "glsl": "it is a part of a shader",
    "js": "it needs three.js and a browser",
    "gdscript": "it needs Godot",
    "csharp": "it needs Unity",
    "java": "it needs libGDX",
}

# Pages whose indented blocks may be diagrams, formulas and layouts.
NOTATION = {"docs/architecture.md", "docs/bake-format.md", "docs/engines.md",
            "docs/sinew-format.md"}

GENERATED = "declarations, which package/reference holds to the headers"
