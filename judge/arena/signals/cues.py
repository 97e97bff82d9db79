"""The English wordings that hint at a signal, by what they do. They match a clause's plain form."""

import re

_NOT = (
    r"(?:not|never|no longer|cannot|(?:do|does|did|is|are|was|were|has|have"
    r"|wo|ca|could|would|ai)nt)"
)
_WORK = (
    r"(?:work|run|load|open|compil|build|start|pass|help|fix|show|render|match|sav|updat|appear"
    r"|boot|connect|fit|turn on|go(?:ne)? through"
    r"|trigger|fire|exist|chang|solv|respond|display|add up"
    r"|let|link|do anything|mak\w+ (?:any )?sense)"
)
_GREAT = (
    r"(?:great|good|nice|excellent|amazing|awesome|brilliant|fantastic|wonderful|beautiful|lovely"
    r"|superb|stellar|outstanding|impressive|incredible|gorgeous|elegant|clever|smart|solid|neat"
    r"|terrific|phenomenal|fabulous|splendid|slick|tidy|thorough|insightful|helpful|delightful)"
)
_IT = r"(?:that|this|it|these|those|they|everything|all)"
_START = r"(?:^|[,:\u2013\u2014] ?| - )(?:(?:ok|okay|oh|ah|hm+|um+|and|but|so|well|wow|yes|yep) )*"
_END = r"(?=\W*$|\s?[,:\u2013\u2014]| - )"
_ASKED = r"(?:said|meant|asked|wanted|requested|specified|mentioned|told|did say|gave you)"
_VERB = (
    r"(?:add|make|create|write|draft|build|implement|show|give|send|put|set|update|change|turn|move"
    r"|remove|delete|rename|include|explain|tell|list|find|check|test|handle|log|print|return|fix"
    r"|convert|translate|summari[sz]e|export|commit|push|deploy|generate|sort|note|help|book|use"
    r"|schedule|start|keep|leave|swap|switch|take|drop|replace|exclude|follow|rewrite|redo|stick)"
)

_CUES = {
    # Things that the user says of the work.
    "works": rf"""\b(?<!\bi )(?:works|worked|working)\b(?! (?:at|from|dir|with you|for (?:me|us))\b)
            (?<!be working)(?<!keep working)(?<!am working)(?<!im working)
        | \b(?:run|load|build|render|open|show|appear|save|print|start|fit
            |connect)(?:s|ing)? now\b
        | \bnow it (?:runs|loads|builds|opens)\W*$
        | \b(?:fixed|solved|solves|fixes|resolved|sorted|cured)(?: (?:it|that|the|my|now)\b|{_END})
        | \b(?:did|does|done) the (?:trick|job) | \b{_IT} (?:did|was) it\b
        | \b(?:(?<!another )(?<!more )pass(?:es|ed|ing)?|green|compiles|succeed(?:s|ed)
            |successful(?:ly)?)\b(?! (?:the|a|it|in)\b)
        | \b(?:runs?|ran|loads?|builds?|renders?|opens?|reads|behaves
            |(?!thats|its|was)\w\w+(?:ed|ing|s))[ ]
            (?:\w+ )?(?:fine|(?<!as )well|cleanly|clean|right{_END})
        | \b(?:correctly|properly|perfectly|smoothly|flawlessly)\b | \bas (?:expected|intended)
        | \b(?:as|like|what|where|how) (?:it|they) should | \b(?:shows?|showing|its|is) up\b
        | \b(?:went|go|goes|came|comes) through | \bback (?:up|online|to normal) | \bup and running
        | \b(?:confirm(?:ed|s)|verified|can confirm)\b | \bwere good\b | ✅ | \bthere we go
        | \bgood to go""",
    "cured": r"""\b(?:zero|0|without(?: any| a)?|no|not (?:one|a single)) (?:error|warning|crash
            |fail|hitch)
        | \bno more \w | \bno \w+ any ?more | \bnothings? (?:is )?wrong
        | \bcant (?:reproduce|repro)\b
        | \b(?:error|bug|problem|issue|warning|crash|leak|flicker|lag)\w* (?:\w+ ){0,2}(?:gone
            |went away|disappeared|stopped)
        | \b(?:no longer|stopped|doesnt|isnt|not) (?:crash|fail|hang|freez|throw|leak|flicker
            |error)\w*""",
    "right": rf"""\b(?:(?:exactly|just|precisely|thats|its|is|does) (?:what|how|where
            |the(?: \w+){{1,3}}|as)|everything) (?:i|we)[ ]
            (?:was |were |had )?(?:want|need|ask|look|after|in mind|hop|going|pictur|expect)
            (?!\w* to (?!see|hear|know))
        | \b(?:thats|this is|that is) (?:it|right|correct|better|accurate|perfect){_END}
        | \b(?:thats|this is|that is|yes,? that) (?:the )?(?:very )?one\b
        | \bthe right \w+\W*$
        | \b(?:looks?|is|are|its|all|seems?) (?:all |just )?(?:right|correct|accurate|good
            |fine)(?: now| to me| on | in |{_END})
        | \b(?:right|correct|good|fine|perfect|there|better) now\b | \bspot on\b | \blgtm\b
        | \bbingo\b
        | \b(?:checks?|ties?) out\b | \b(?:match(?:es|ed| now| the)|lines? up|adds? up|agrees with
            |squares with)\b
        | {_START}(?:correct|exactly|much better){_END} | ^perfect\W*$ | \banswers my question
        | \byou(?:re| were| are) (?:right|correct)""",
    "thanks": r"""\b(?:thanks?|thankyou|thx|thnks|thanx|tysm|ty|cheers|appreciated?|grateful
            |thankful|gratitude|obliged|bless)\b | 🙏""",
    "warm": r"""\bthank\w* (?:you |u )?(?:so |very |a (?:lot|ton|bunch|million)|again|for (?:your
            |the|all) (?:help|patience))
        | \b(?:many|huge|big) thanks | \b(?:really|much|truly) appreciate""",
    "admires": rf"""\b{_GREAT} (?:\w+ )?(?:job|writing|work|catch|stuff|one|find|touch|call|help
            |thinking|solution|explanation|answer|pick|choice)s?\b
        | \b(?:well|nicely|beautifully) (?:done|put|written|explained|played)
        | \b(?:nailed|crushed|killed) it | \bi (?:owe you|admire) | \btop[ -]notch
        | \byou(?:re| are|ve been| have been) (?:\w+ ){{0,2}}(?:{_GREAT}|help|best|star|wizard|hero
            |kind|gem|angel)
        | \b(?:life ?saver|godsend|kudos|bravo|impressed|you rock|chefs kiss|hats off|legend|genius
            |not bad|amazed|five stars)\b
        | \b(?:best|\w{{3,}}est) (?:\w+ ){{1,4}}(?:ive|i have)\b
        | \bsave[ds] (?:me|us|my) | \bwithout you\b | \bi (?:really )?like (?:it|th|how|your)
        | (?<!would )(?<!id )\blove (?:it|this|that|these|how|the|your?)\b
        | \b(?:{_IT}s?|so|really|very|super|what an?|absolutely) (?:(?:is|are|was|looks?|really|so
            |an?|\w+ly) ){{0,3}}(?!good){_GREAT}\b
        | [❤😍🎉👏🙌🔥] | \b10/10""",
    "cheer": rf"{_START}(?:{_GREAT}|perfect|sweet|wow)(?<!good){_END} | 👍",
    "fails": rf"""\b{_NOT} (?:(?:even|really|actually|be|been|seem to|quite) )?{_WORK}
        | \b(?:broke|broken|breaks|breaking(?! \w+ down)|crash(?:es|ed|ing)|fail(?:s|ed|ing)?|hangs
            |freezes|froze|throws|errors out|times out|blew up|stuck|panics)\b
        | \b(?:get|getting|got|gives?|giving|see|seeing|shows?|returns?) (?:\w+ ){{0,3}}(?:errors?
            |exception|failures|[45]0\d|nan|undefined)\b
        | \b(?:same|new|another|different) (?:error|problem|issue|bug|crash|failure)
        | \bsame as before(?!, so)
        | \b[45]0\ds\b | \b(?:have|has|got) an error
        | \bno (?:luck|change|difference|effect|dice|good|joy|better|sense)\b(?! needed)
        | \b(?:does|did|prints|shows) nothing
        | \bnothing (?:happen|chang|show|work|load|appear|arriv)
        | \b(?:worse|persists|regression)\b | \bstopped (?:work|runn|load)ing
        | \bsince (?:your?|that|the (?:change|fix|update))\b(?! (?:can|are|have|is)\b)""",
    "still": r"""\bstill\b(?! (?:need|want|have to|like|waiting|think|use|be\b|try|insist))""",
    "flawed": r"""\b(?:is|are|its|now|all|comes? \w+|looks?) (?:\w+ )?(?:missing|empty|blank|hidden
            |off|cut off|garbled|jumbled|dead|slower|incomplete|unreadable)\b
        | \byou(?:ve)? (?:\w+ly |just )?(?:missed|forgot|left out|lost|skipped|ignored|introduced
            |ruined|wiped|messed|made \w* ?up)
        | \b(?:way|far|much|is|its|thats) too \w+ | \bmaking (?:things|stuff|it) up | \bhallucinat
        | \b(?:doesnt|didnt) even | \bnothing like | \bkeeps \w+ing | \bidentical
        | \bblank (?:\w+ )?(?:page|screen)""",
    "wrong": rf"""\b(?:wrong|incorrect|inaccurate|false)\b
        | \b{_NOT} (?:be |look |quite )?(?:right|correct|true|accurate|it{_END})""",
    "annoyed": rf"""\b(?:useless|terrible|awful|horrible|garbage|trash|rubbish|crap|shit|sucks
            |stupid|ridiculous|unacceptable
            |pathetic|disappoint\w+|frustrat\w+|annoy\w+|unusable|unhelpful|sloppy|lazy|nonsense
            |disaster|mess|ugly|boring|cringe
            |poor|unworkable|appalling|embarrassing|careless|confusing|gibberish|wtf|ffs|ugh+|argh+
            |worst|pointless|absurd|insulting|patroni[sz]ing|shambles|bland|no help
            |meh|smh|fuck\w*|damn it|unbelievable|come on|hate (?:it|this))\b
        | \b{_NOT} (?:very |really |at all )?(?:happy|helpful|useful|usable|acceptable|impressed
            |satisfied|good|funny|listening)\b
        | \b(?:did|do|can) you even | \bpay attention | \bthe point of you
        | \bso (?:long|slow|generic|bad)\b | \bhow many (?:more )?times (?:do|have|must|did)
        | \bwast(?:e|ed|ing) (?:of |my |an? ) | (?<!not )\bgiv(?:e|ing) up
        | \bin circles | \b(?:third|fourth|fifth) time | \bseriously\?
        | \bare you (?:kidding|serious|even) | \byou keep[ ]
        | \bthanks for nothing | \b(?:fed up|sick of|tired of) | [👎😡🤬😤🙄🤦]""",
    # Things that the user says of the request.
    "meant": rf"""(?<!if )(?<!what )(?<!where )(?<!glad )(?<!way )(?<!thing )\bi(?:ve)? (?:(?:only
            |just|already|clearly|specifically|explicitly|literally|never|had
            |actually) )?(?!(?:wanted|meant) to \w){_ASKED}\b
        | \bas (?:stated|mentioned|specified|requested|agreed|discussed|instructed)
        | \bi didnt (?:ask|say|mean|want|tell)
        | \b(?:im|i am|i was|were) (?:not )?(?:talking|asking|referring)\b | \bis what i meant
        | \b(?:the|my) (?:request|instructions?|ask|task|brief) (?:was|said) | \bopposite of
        | \bnot what (?:i|we) | \bmis(?:underst|read|interpret)
        | \b(?:was|were|its|are)(?:nt)? (?:supposed|meant) to
        | \bshould(?:nt)? have\b (?:been|\w+ed|kept)
        | \bwho (?:said|asked|told) | \b(?:other|wrong) way a?round | \b(?:it|them) backwards
        | \bmixed (?:\w+ )?up | \bmisheard | {_START}i mean  | \bremember\?""",
    "contrast": rf"""\w\W?(?:,| -|\u2014) ?not (?!sure|bad|yet|that i|too|really|a problem|great
            |even|helpful|good|in \w+ either)[\w"/.$-]
        | ^(?:no,? )?not (?!sure|bad|yet|really|a |one |now|quite|funny|good|great|help|work|even
            |feel|happy)\w | \b(?:thats|those are|this is) (?:not the|the wrong) | {_START}wrong \w
        | ^(?:\w+ ){{0,3}}(?!(?:is|are|its|im|was|thats|do|does|did|still|why|or|sadly
            |\w+ly)\b)\w+ not (?:the |this )?\w+\W*$""",
    "undo": r"""\b(?:undo|revert|restore|roll (?:\w+ )?back|(?:put|change|switch|set|move|bring
            |give) (?:\w+ ){1,3}back|reverse (?:that|those|it)|(?:take|back|swap) (?:it|that|them
            |those) (?:out|off|down))\b""",
    "forbids": rf"""{_START}(?:please )?(?:dont|do not|stop) (?!worry|stop|it\b|forget|mind|know
            |think|see|get|have|need)\w
        | \bwe (?:use|dont (?:use|have))\b | \bwhy (?:did|are|would) you\b""",
    "you_did": r"""(?<!what )\byou(?:ve|re)? (?:just |also )?(?:(?!\w*eed|used to)\w{2,}ed|put|wrote
            |gave|took|made|did|using|cut|sent|ran)\b""",
    "instead": r"\binstead\b | \brather than\b | \b(?:should(?:nt)?|must|has to|needs to) be\b",
    "no": r"""^\W*(?:no+|nope|nah|wait|stop)(?: no)*(?:\W*$|[,.!:]| -| (?:i|the|thats?|not|use
            |you)\b)""",
    "again": rf"""\b(?:try|do|run|attempt|generate|write|check|look|send|search|go|say|ask|answer
            |explain|think|draft
            |give|kick|asking|submit|push|fire|roll|request|read|produce|make|start|put)[ ]
            (?:[\w-]+ ){{0,4}}(?:again|once more|one more time|from scratch|afresh)\b(?! for the)
        | {_START}(?:please |pls |just |(?:can|could) you (?:please )?)?re-?(?:try|do|run|generate
            |roll|send|trigger|submit|attempt|calculate|write it\W*$)\b
        | \b(?:another|one more|second|2nd|next|fresh|different) (?:take|swing|bash|draft|run at
            |version|try|go|shot|attempt|pass|stab|crack|whirl|look)\b
        | \btry (?:another|a different)(?: one)?{_END} | \b(?:start|do it|do)[ -]over\b
        | {_START}(?:again|once (?:more|again)|one more time)(?: please)?{_END} | \bi repeat\b
        | \basking (?:again|once more) | \bsame (?:request|question|prompt)\b
        | ^/re(?:try|gen) | \bredo\b | \b(?:let me|to) (?:rephrase|repeat)
        | (?<!answers )(?<!answered )\bmy question\b(?! is about)
        | \bstill (?:waiting|need) | \bfrom the top\b""",
    # Things that make the others mean something else.
    "redirects": r"""\b(?:again|redo it|retry|more|time|try|go|shot),? (?:with|using|without|but
            |this time|except|and (?:use|make))\b | ^but\b | \bthis time\b | \bthough\b""",
    "own_change": r"""\bchanged my mind | \bsecond thoughts? | \bmy (?:bad|mistake|fault|error)\b
        | \bi (?:forgot|should have)\b
        | \b(?:oops|silly me|i was wrong|just reali[sz]ed|i know i (?:said|asked)|ignore me|my typo
            |scratch that|after all|come to think)\b
        | \bi (?:(?:must|might|may) have|mixed|misread|misspoke|got \w+ (?:\w+ )?wrong)\b
        | \bi (?:gave|sent|provided) (?:you )?the wrong | \b(?:weve|ive) decided""",
    "excuses": r"""\bno (?:problem|prob|worries|rush|need|biggie|thanks|thank you)\b
        | \bnot a (?:problem|big deal) | \bnp\b
        | \bdont worry | \bnever ?mind | ^(?:thats|its) (?:ok|okay|fine|alright)\b""",
    "but": r"""(?:^|, ?)(?:but|however|although|except|unfortunately|sadly)\b
        | \bthanks (?:anyway|for trying)""",
    "elsewhere": r"""\b(?:boss|manager|landlord|coworker|colleague|vendor|isp|provider|teacher|ex
            |client|friend|company)s? (?:is|are|was|keeps|have|has)\b
        | \bwhoever (?:wrote|made|built) | ^(?:their|his|her|hes|shes)\b | \bi always\b
        | \b(?:unrelated|separately|separate (?:issue|thing|matter|bug)|different (?:thing|topic
            |question)|legacy|pre-?existing|old bug|(?:for|in) (?:months|years|weeks|ages))\b
        | \bnot (?:your|related)\b | \bnothing to do with | \bbefore you\b | \btheres also\b""",
    "go_ahead": r"""\bgo (?:ahead|for it|with|on then)\b | \bproceed\b
        | \bsounds (?:good|great|fine|perfect) | \bplease do\b
        | \b(?:good|great) (?:plan|idea|question)""",
    "in_advance": r"""\bin advance\b | \bahead of time
        | \b(?:would|id|d) (?:be |really |much )*(?:appreciate|grateful|great) | \bthanks to\b
        | \bthanks anyway""",
    "requests": rf"""{_START}(?:(?:now|next|also|then|please|pls|just),? )*(?:{_VERB} (?!is\b|was\b
            |succ|\w+(?:ed|ss?es)\b|fails|still|works)|(?:can|could|would|will) (?:you|we|i)\b
            |lets )
        | \b(?:id like|i need|i want)\b""",
    "moves_on": r"""^(?:(?:ok|okay|alright|and)\W+)?(?:now|next|also|then)\b
        | \b(?:too|as well)\W*$ | \bsame for\b""",
    "question": r"""^(?:(?:so|and|but|ok)\W+)?(?:what|whats|how|why|which|where|when|who|is|are
            |does|do|did|will|should|can|could|would)\b.*\?|^(?:what|whats|how|which|where|is (?:it
            |there))\b(?! an?\b)""",
    "supposes": r"""\b(?:if|unless|whether|in case|until|make sure|ensure|so that|hope|hopefully
            |should|must|needs? to|want)\b""",
}  # fmt: skip
# A line break, and the spaces around a bar that has one on either side, are only layout.
CUES = {name: re.compile(re.sub(r"\s+(\|) |\n *", r"\1", text)) for name, text in _CUES.items()}
NEGATED = re.compile(
    rf"\b(?:{_NOT}|nothing|none|neither|barely|hardly|stopped|only|almost)\b[^,]*$"
)
"""Matches what stands before a favourable cue and takes it back."""
