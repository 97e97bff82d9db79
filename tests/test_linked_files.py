"""A remote model is shown the files that work together on a behaviour."""

from fakes import opinion, reply, task_of
from judge import Budget, Context, Judge, Query
from judge.models.scripted import ScriptedModel
from judge_modules.read import RelevantRead

FILLER = "".join(f"export const shade{n} = 'colour-{n}';\n" for n in range(60))
APP = {
    "index.html": '<script type="module" src="/src/main.js"></script>\n',
    "src/main.js": "import { page } from './page.js';\npage();\n",
    "src/page.js": "import { forget } from './store.js';\nimport { button } from './kit.js';\n"
    "export function page() { button('Cancel reservation', forget); }\n",
    "src/store.js": "let rooms = [];\nexport function forget(id) { rooms.slice(id); }\n",
    "src/kit.js": f"export function button(label, act) {{ return [label, act]; }}\n{FILLER}",
    "src/old.js": "export function unused() { return 1; }\n",
}
TASK = task_of("A guest can cancel a reservation.").model_copy(
    update={"instruction": "Build a site for booking rooms."}
)


def shown(root, **options):
    model = ScriptedModel(lambda body: reply(opinion("unknown")))
    Judge(model, **options).run(TASK, root)
    return model.requests[0]["messages"][-1]["content"].partition("<exhibits>")[2]


def test_the_store_behind_a_screen_is_shown_though_it_has_none_of_the_words(make_workspace):
    exhibits = shown(make_workspace(APP).root)
    assert "rooms.slice(id)" in exhibits and "src/main.js, whole" in exhibits
    assert "kit.js," not in exhibits and "old.js" not in exhibits


def test_without_imports_only_the_words_count(make_workspace):
    root = make_workspace(APP).root
    for modules in ({"graph": "off"}, {"locate": "words"}):
        exhibits = shown(root, modules=modules, budget=Budget(tokens=2_000))
        assert "Cancel reservation" in exhibits and "rooms.slice" not in exhibits


def test_ranked_files_are_read_whole_in_order_until_there_is_no_room(make_workspace):
    files = {"a.js": FILLER, "b.js": FILLER, "c.js": FILLER, "d.js": "let small = 1;\n"}
    query = Query(text="shade", paths=tuple(files), tokens=1_300, ranked=True)
    found = RelevantRead().gather(query, Context(make_workspace(files)))
    assert found.searched == "all of a.js; all of b.js; all of d.js"
    assert sum(item.tokens for item in found.evidence) <= 1_300
