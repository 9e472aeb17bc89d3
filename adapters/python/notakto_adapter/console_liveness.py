"""Which of a script's variables can still matter when it waits at a prompt.

A variable is live if its value may be read before it is replaced. With `for_moves`, a read counts
only if it feeds something that counts, and output other than the move does not. That leaves out a
log or a tally, but takes a few things on trust, so the result is an assumption.
"""

import ast
from dataclasses import dataclass, field, replace
from typing import Iterable, Optional, Sequence, Sized

from .console_names import (
    DEFINITIONS,
    Scope,
    Variable,
    blocks_of,
    called_name,
    header_of,
    last_name,
    names_bound_by,
    nodes_of,
)
from .console_roles import FILLERS, NEW_CONTAINERS, Roles
from .console_switches import Verdicts
from .console_views import Use, uses_of

Live = frozenset[Variable]
NOTHING: Live = frozenset()

OUTPUT = {
    *("print", "pprint", "write", "writelines", "write_text", "writerow", "flush", "close"),
    *("dump", "sleep", "system", "debug", "info", "warning"),
}
CONSUMERS = {*"all any join len list max min next set sort sorted sum tuple".split()}
PURE = {
    *"abs bool chr dict divmod enumerate float format int isinstance map ord range".split(),
    *"repr reversed round str zip capitalize center copy count deepcopy dumps endswith".split(),
    *"get index items keys ljust lower rjust split startswith strip title upper values".split(),
    *"choice randint random randrange uniform now monotonic perf_counter strftime time".split(),
    *"open exists isfile load loads read read_text readline readlines Path".split(),
    *CONSUMERS - {"next", "sort"},
    *NEW_CONTAINERS,
}
MUTATORS = {*FILLERS, "clear", "discard", "pop", "popleft", "remove", "reverse", "sort"}
FILE_READERS = {"exists", "isfile", "load", "open", "read", "read_text", "getsize", "is_file"}
INTERRUPTIONS = {"KeyboardInterrupt", "EOFError", "OSError", "IOError", "FileNotFoundError"}


@dataclass(frozen=True)
class Exits:
    """What is live where each kind of jump lands."""

    on_return: Live = NOTHING
    on_raise: Live = NOTHING
    on_break: Live = NOTHING
    on_continue: Live = NOTHING
    is_caught: bool = False


@dataclass
class Pause:
    """A statement that waits for one of its calls, and what is live when that is over."""

    statement: ast.stmt
    call: Optional[ast.AST]
    resumed: Live = NOTHING
    raised: Live = NOTHING


@dataclass
class Findings:
    """All of these only grow, until a round over the whole script adds nothing."""

    # Live somewhere.
    needed: set[Variable] = field(default_factory=set)
    # Read by code that may run at any time.
    always: set[Variable] = field(default_factory=set)
    # How they are looked at, where they are containers.
    uses: dict[Variable, set[Use]] = field(default_factory=dict)
    # Functions whose calls count even if the result is dropped.
    acting: set[Scope] = field(default_factory=set)
    # For each function with a call that counts, what is live as it begins.
    reads: dict[Scope, Live] = field(default_factory=dict)

    def size(self) -> int:
        groups: tuple[Sized, ...] = (self.needed, self.always, self.acting, self.reads)
        return sum(len(each) for each in (*groups, *self.reads.values(), *self.uses.values()))


class Liveness:
    def __init__(self, roles: Roles, for_moves: bool, verdicts: Verdicts = ()) -> None:
        self._verdicts = dict(verdicts)
        self.roles, self.names, self.for_moves = roles, roles.names, for_moves
        self.found = Findings()
        self.reads_files = False
        self._pause: Optional[Pause] = None
        # Left out of what its statement reads when that resumes, but not when a loop repeats it.
        self._made_call: Optional[ast.AST] = None
        self._nodes = {s: list(nodes_of(s)) for s, _ in self.names.statements}
        self._announcing = {s for s in self._nodes if for_moves and roles.prints_move(s)}
        self.found.reads = dict.fromkeys([*self.names.modules.values(), *roles.escaping], NOTHING)
        size = -1
        while size != self.found.size():
            size = self.found.size()
            self._round()

    def _round(self) -> None:
        found = self.found
        for statement, scope in self.names.statements:
            if scope not in found.acting and self._acts_outside(statement, scope):
                found.acting.add(scope)
        for scope in list(found.reads):
            self._summarise(scope)
            if scope in self.roles.escaping or not (scope.parent or scope is self.names.main):
                found.always.update(each for each in found.reads[scope] if each[0] is not scope)
        for home, name in list(found.needed):
            if home is None or name in home.captured:
                found.always.add((home, name))
            if home is None:
                modules = (m for m in self.names.modules.values() if m is not self.names.main)
                found.always.update((module, name) for module in modules if name in module.names)
            elif "*" in home.names:
                found.always.add((None, name))
        for variable, uses in list(found.uses.items()):
            for alias in self.roles.aliases(variable):
                found.uses.setdefault(alias, set()).update(uses)
        found.needed |= found.always

    def _summarise(self, scope: Scope) -> None:
        self.found.reads.setdefault(scope, NOTHING)
        self.found.reads[scope] |= self._block(scope.node.body, NOTHING, Exits())[0]

    def at(self, stack: Sequence[tuple[ast.stmt, Optional[ast.AST]]]) -> list[Live]:
        """For each frame, outermost first. Only the last tells which globals are live."""
        exits, result = Exits(), []
        for statement, call in stack:
            self._pause = pause = Pause(statement, call)
            self._block(self.names.scope_of[statement].node.body, exits.on_return, exits)
            result.append(pause.resumed | pause.raised | self.found.always)
            exits = Exits(_globals_in(pause.resumed), _globals_in(pause.raised))
        self._pause = None
        return result

    # What counts

    def _call_acts(self, call: ast.Call) -> bool:
        functions = self.roles.callees(call)
        if functions is not None:
            return not self.found.acting.isdisjoint(functions)
        name = called_name(call)
        if self._is_own(call):
            return True
        if isinstance(call.func, ast.Attribute) and name in MUTATORS:
            return self._change_counts(call.func.value)
        return name not in PURE and name not in OUTPUT

    def _is_own(self, call: ast.Call) -> bool:
        """Whether the script may have given the called name a meaning of its own."""
        home, name = self.names.variable_of.get(call.func, (None, ""))
        is_defined = any(
            function.is_method == (home is None) for function in self.names.functions.get(name, ())
        )
        return not name or is_defined or (home, name) in self.roles.assigned

    def _change_counts(self, container: ast.AST) -> bool:
        owners = self.roles.owners(container)
        return owners is None or not self.found.needed.isdisjoint(owners)

    def _store_counts(self, node: ast.AST, scope: Scope, after: Live) -> bool:
        if isinstance(node, ast.Subscript):
            return self._change_counts(node.value)
        variable = self.names.variable_of.get(node)
        if variable is None:
            return False
        parent = self.names.parent_of[node]
        if isinstance(parent, ast.AugAssign) and not _is_arithmetic(parent):
            if self._change_counts(node):
                return True
        if variable[0] is scope and (scope.parent or scope is self.names.main):
            return variable in after or variable in self.found.always
        return not self.found.needed.isdisjoint(self.roles.aliases(variable))

    def _counts(self, node: ast.AST, scope: Scope, after: Live) -> bool:
        if isinstance(node, ast.Call):
            return self._call_acts(node)
        if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
            return self._store_counts(node, scope, after)
        return isinstance(node, (ast.Yield, ast.YieldFrom, ast.Await))

    def _acts_outside(self, statement: ast.stmt, scope: Scope) -> bool:
        if isinstance(statement, (ast.Raise, ast.Assert)) or statement in self._announcing:
            return True
        for node in self._nodes[statement]:
            changed = node
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                is_change = node.func.attr in MUTATORS and not self._is_own(node)
                changed = node.func.value if is_change else node
            elif isinstance(node, ast.Subscript):
                changed = node.value
            owners = self.roles.owners(changed)
            is_private = owners and all(home is scope for home, _ in owners)
            if not is_private and self._counts(node, scope, NOTHING):
                return True
        return False

    # What an expression reads

    def _read(self, node: ast.AST, live: set[Variable], whole: bool, is_late: bool = False) -> None:
        """Unless `whole`, it leaves out what is only handed to output or to an unused parameter."""
        if node is self._made_call:
            return
        children = self._evaluated(node)
        if isinstance(node, ast.Call):
            children = self._read_call(node, live, whole, is_late)
        elif isinstance(node, (ast.Lambda, ast.GeneratorExp)):
            is_late = is_late or not self._is_consumed(node)
        elif node in self.names.variable_of:
            is_load = isinstance(getattr(node, "ctx"), ast.Load)
            if is_load or isinstance(self.names.parent_of[node], ast.AugAssign):
                self._add([self.names.variable_of[node]], live, is_late)
                uses = self.found.uses.setdefault(self.names.variable_of[node], set())
                uses.update(uses_of(node, self.roles))
        for attribute in getattr(node, "kwd_attrs", ()):
            self._add([(None, attribute)], live, is_late)
        for child in children:
            self._read(child, live, whole, is_late)

    def _add(self, variables: Iterable[Variable], live: set[Variable], is_late: bool) -> None:
        for group in (live, self.found.needed, *[self.found.always] * is_late):
            group.update(variables)

    def _read_call(
        self, call: ast.Call, live: set[Variable], whole: bool, is_late: bool
    ) -> list[ast.AST]:
        name, functions = called_name(call), self.roles.callees(call)
        self.reads_files |= name in FILE_READERS and not _opens_to_write(call)
        for function in self.names.functions.get(name, ()):
            if function not in self.found.reads:
                self._summarise(function)
            self._add(
                [v for v in self.found.reads[function] if v[0] is not function], live, is_late
            )
        arguments = [*call.args, *(each.value for each in call.keywords)]
        if whole:
            return [call.func, *arguments]
        if functions is not None:
            used = [
                argument
                for function in functions
                for argument, parameter in self.roles.arguments(call, function)
                if parameter is None
                or (function, parameter) in self.found.reads[function]
                or (function, parameter) in self.found.always
            ]
        elif name in OUTPUT | {"input"} and not self._is_own(call):
            used = []
        else:
            used = arguments
        return [call.func, *(each for each in arguments if each in used or self._acts(each))]

    def _acts(self, expression: ast.AST) -> bool:
        return any(
            self._call_acts(node) if isinstance(node, ast.Call) else isinstance(node, ast.NamedExpr)
            for node in ast.walk(expression)
        )

    def _is_consumed(self, node: ast.AST) -> bool:
        parent = self.names.parent_of[node]
        if isinstance(parent, ast.keyword):
            parent = self.names.parent_of[parent]
        elif isinstance(node, ast.Lambda):
            return False
        return (
            isinstance(parent, ast.Call)
            and called_name(parent) in CONSUMERS
            and not self._is_own(parent)
        )

    def _truth(self, test: ast.AST) -> Optional[bool]:
        """None unless it is the same every time."""
        if isinstance(test, ast.Constant):
            return bool(test.value)
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            truth = self._truth(test.operand)
            return None if truth is None else not truth
        if isinstance(test, ast.BoolOp):
            truths, decisive = set(map(self._truth, test.values)), isinstance(test.op, ast.Or)
            return decisive if decisive in truths else None if None in truths else not decisive
        return self._verdicts.get(test)

    def _evaluated(self, node: ast.AST) -> Iterable[ast.AST]:
        """Its children, less those that a settled condition keeps from being evaluated."""
        if isinstance(node, ast.BoolOp):
            for index, value in enumerate(node.values):
                if self._truth(value) is isinstance(node.op, ast.Or):
                    return node.values[: index + 1]
        elif isinstance(node, ast.IfExp) and (truth := self._truth(node.test)) is not None:
            return node.test, node.body if truth else node.orelse
        return ast.iter_child_nodes(node)

    # Statements, from last to first. Each gives what is live before it, and whether it counts.

    def _block(self, block: list[ast.stmt], live: Live, exits: Exits) -> tuple[Live, bool]:
        any_counts = False
        for statement in reversed(block):
            live, counts = self._statement(statement, live, exits)
            live |= exits.on_raise
            any_counts |= counts
        return live, any_counts

    def _statement(self, statement: ast.stmt, after: Live, exits: Exits) -> tuple[Live, bool]:
        if isinstance(statement, (ast.For, ast.AsyncFor, ast.While)):
            return self._loop(statement, after, exits)
        if hasattr(statement, "handlers"):
            return self._try(statement, after, exits)
        if isinstance(statement, (ast.Break, ast.Continue)):
            return exits.on_break if isinstance(statement, ast.Break) else exits.on_continue, True
        if isinstance(statement, (ast.Return, ast.Raise)):
            after = exits.on_return if isinstance(statement, ast.Return) else NOTHING
            return self._header(statement, after, exits, True)
        if isinstance(statement, ast.If):
            truth = self._truth(statement.test)
            ways = [(True, statement.body), (False, statement.orelse)]
            found = [
                self._block(block, after, exits) for way, block in ways if truth in (way, None)
            ]
            live = NOTHING.union(*(live for live, _ in found))
            return self._header(statement, live, exits, any(counts for _, counts in found))
        if isinstance(statement, (ast.With, ast.AsyncWith)):
            inner = replace(exits, on_raise=exits.on_raise | after)
            live, counts = self._block(statement.body, after, inner)
            live, header_counts = self._header(statement, live, exits, False)
            return live, counts or header_counts
        if isinstance(statement, (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete)):
            return self._header(statement, after, exits, statement in self.names.in_class)
        live = after
        for block in [] if isinstance(statement, DEFINITIONS) else blocks_of(statement):
            live |= self._block(block, after, exits)[0]
        if isinstance(statement, ast.ImportFrom):
            self._note_import(statement)
        counts = not isinstance(statement, (ast.Pass, ast.Global, ast.Nonlocal))
        return self._header(statement, live, exits, counts)

    def _note_import(self, statement: ast.ImportFrom) -> None:
        scope = self.names.scope_of[statement]
        for alias in statement.names:
            if self.names.variable(scope, alias.asname or alias.name) in self.found.needed:
                self.found.needed.add((None, alias.name))

    def _header(
        self, statement: ast.stmt, after: Live, exits: Exits, counts: bool
    ) -> tuple[Live, bool]:
        scope, nodes = self.names.scope_of[statement], self._nodes[statement]
        whole = not self.for_moves or statement in self._announcing
        counts = counts or whole or any(self._counts(node, scope, after) for node in nodes)
        live = set(after)
        if isinstance(statement, ast.Assign) and statement not in self.names.in_class:
            for target in statement.targets:
                live -= self._replaced(target)
        if any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in nodes):
            live |= exits.on_return
        if counts:
            parts = list(header_of(statement))
        else:
            parts = [node for node in nodes if exits.is_caught and _may_be_tried(node)]
        resumed = set(live)
        for part in parts:
            self._read(part, live, whole)
        if statement in self.names.in_class:
            used = [(None, node.id) for node in nodes if isinstance(node, ast.Name)]
            self._add([v for v in used if v[1] not in names_bound_by(statement)], live, False)
        if self._pause and statement is self._pause.statement:
            self._made_call = None if statement in self.names.in_class else self._pause.call
            for part in parts:
                self._read(part, resumed, whole)
            self._pause.resumed |= resumed if self._made_call else live
            self._made_call = None
            self._pause.raised |= exits.on_raise
        return frozenset(live), counts or bool(parts)

    def _replaced(self, target: ast.AST) -> set[Variable]:
        if isinstance(target, (ast.Tuple, ast.List)):
            return {variable for each in target.elts for variable in self._replaced(each)}
        return {self.names.variable_of[target]} if isinstance(target, ast.Name) else set()

    def _loop(self, loop: ast.stmt, after: Live, exits: Exits) -> tuple[Live, bool]:
        assert isinstance(loop, (ast.For, ast.AsyncFor, ast.While))
        ending, counts = self._block(loop.orelse, after, exits)
        truth = self._truth(loop.test) if isinstance(loop, ast.While) else None
        if truth is False:
            return self._header(loop, ending, exits, True)
        if truth:
            ending = NOTHING
        top, scope = ending, self.names.scope_of[loop]
        while True:
            inner = replace(exits, on_break=after, on_continue=top)
            live, body_counts = self._block(loop.body, top, inner)
            counts = counts or body_counts
            if isinstance(loop, ast.While):
                live, counts = self._header(loop, live | ending, exits, True)
            else:
                counts = counts or any(self._counts(n, scope, live) for n in ast.walk(loop.target))
                kept = set(live - self._replaced(loop.target))
                self._read(loop.target, kept, True)
                live = frozenset(kept)
            if live <= top:
                break
            top |= live
        return (
            (top, True) if isinstance(loop, ast.While) else self._header(loop, top, exits, counts)
        )

    def _try(self, statement: ast.stmt, after: Live, exits: Exits) -> tuple[Live, bool]:
        handlers, final = getattr(statement, "handlers"), getattr(statement, "finalbody")
        counts = False
        if final:
            jumps = (exits.on_return, exits.on_raise, exits.on_break, exits.on_continue)
            after, counts = self._block(final, after.union(*jumps), exits)
            exits = Exits(after, after, after, after, exits.is_caught)
        caught = set(exits.on_raise)
        for handler in handlers:
            live, handler_counts = self._block(handler.body, after, exits)
            caught |= live
            counts |= handler_counts
            if handler.type:
                self._read(handler.type, caught, True)
        live, else_counts = self._block(getattr(statement, "orelse"), after, exits)
        inner = replace(exits, on_raise=frozenset(caught))
        before, body_counts = self._block(getattr(statement, "body"), live, inner)
        counts = counts or else_counts or body_counts
        if counts and not exits.is_caught and not all(map(_only_for_interruptions, handlers)):
            before, _ = self._block(
                getattr(statement, "body"), live, replace(inner, is_caught=True)
            )
        return before, counts


def _globals_in(live: Live) -> Live:
    return frozenset((home, name) for home, name in live if home and not home.parent)


def _is_arithmetic(statement: ast.AugAssign) -> bool:
    """Then it makes a new number, and changes no container."""
    return isinstance(getattr(statement.value, "value", None), (int, float))


def _may_be_tried(node: ast.AST) -> bool:
    """What a script evaluates in a `try` to see whether it fails."""
    if isinstance(node, ast.Call):
        return called_name(node) in ("index", "int", "remove", "pop", "max", "min", "choice")
    return isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load)


def _only_for_interruptions(handler: ast.ExceptHandler) -> bool:
    kinds = getattr(handler.type, "elts", [handler.type])
    return all(kind and last_name(kind) in INTERRUPTIONS for kind in kinds)


def _opens_to_write(call: ast.Call) -> bool:
    modes = [*call.args[1:2], *(each.value for each in call.keywords if each.arg == "mode")]
    return any(str(getattr(mode, "value", "")).strip("bt") in ("w", "a", "x") for mode in modes)
