"""The commonest wordings in ten other languages, under the names of the English cues."""

# ruff: noqa: RUF001
import re

# Spanish, French, German, Portuguese, Italian, Dutch and Russian part their words with spaces.
_SPACED = {
    "works": """funciona funcionó funcionou ya_está ahora_sí solucionado resuelto ça_marche
        fonctionne a_marché résolu réglé funktioniert klappt geklappt läuft behoben deu_certo
        resolvido resolveu funziona funzionato risolto werkt работает заработало сработало
        помогло""",
    "right": """exacto justo_lo_que justo_eso eso_es correcto exactement cest_ça cest_bon genau
        passt stimmt isso_mesmo exatamente esatto proprio_quello klopt precies именно
        то,?_что_нужно верно""",
    "thanks": """gracias merci danke dank obrigad[oa] valeu grazie bedankt dankjewel спасибо
        благодарю""",
    "admires": """genial excelente buen_trabajo eres_un génial beau_travail bon_travail boulot
        (?:gute|tolle|super)_arbeit großartig klasse ótimo bom_trabalho ottimo bravissimo
        goed_gedaan отлично отличная молодец супер""",
    "fails": r"""no_(?:funciona|sirve|carga|compila|anda)
        sigue_(?:sin|fallando|igual|dando|saliendo) (?:marche|fonctionne)_(?:\w+_)?(?:pas|plus)
        toujours_(?:pas|la_même) plante (?:funktioniert|geht|klappt|läuft)_(?:\w+_){0,3}nicht
        immer_noch stürzt kaputt não_(?:funciona|funcionou|deu|abre) (?:dando|deu|dá)_erro
        non_(?:funziona|va|parte) werkt_(?:\w+_){0,2}niet nog_steeds
        не_(?:работает|помогло|запускается) ошибк[ау]""",
    "wrong": "está_mal incorrecto cest_faux falsch errado sbagliato klopt_niet неправильно неверно",
    "annoyed": """desastre inútil basura cest_nul nimporte_quoi nutzlos unbrauchbar schrecklich
        péssimo horrível inutile schifo waardeloos ужасно бесполезно бред""",
    "meant": """me_refería quise_decir te_(?:dije|pedí) no_es_lo_que deshaz(?:lo)? voulais_dire
        jai_(?:demandé|dit) je_tai_(?:demandé|dit) je_parlais pas_ce_que ich_meinte meinte_ich
        (?:habe|hatte)_(?:doch_)?gesagt rückgängig sondern quis_dizer eu_(?:pedi|disse|falei)
        intendevo (?:ho|avevo)_(?:chiesto|detto) ik_bedoelde ik_vroeg имела?_в_виду просила?
        а_не""",
    "again": r"""(?:int[eé]nta|prueba|hazlo)\w*_(?:de_nuevo|otra_vez) vuelve_a_intentar\w*
        réessa[iy]\w* recommence\w* encore_une_fois noch_?(?:ein)?mal erneut
        (?:tent[ae]|faz|faça)_(?:de_novo|novamente) riprova rifallo otra_vez переделай
        (?:prova|fallo)_di_nuovo opnieuw ещ[её]_раз заново попробуй_снова""",
    "excuses": """no_hay_problema no_pasa_nada no,?_gracias pas_de_(?:souci|problème)
        non,?_merci kein_problem nein,?_danke sem_problemas? nessun_problema geen_probleem
        без_проблем""",
    "but": "pero mais aber mas però ma maar но",
    "in_advance": "de_antemano davance im_voraus desde_já in_anticipo alvast заранее",
}
# Chinese, Japanese and Korean do not, or join their endings to them.
_UNSPACED = {
    "works": """可以了 解决了 跑通 不报错 없어졌 成功了 通过了 正常了 動きました 動いた
        直りました 解決し (?:でき|なり)ました 잘_(?:됩니다|돼|작동) 해결""",
    "right": "就是这[样个] 没错 对了 合っています その通り 맞아요 맞습니다",
    "thanks": "谢谢 感谢 多谢 辛苦了 ありがとう 助かり 감사 고마워 고맙",
    "admires": "太棒 厉害 做得很?好 真棒 素晴らし すごい さすが 최고 훌륭",
    "fails": """还是不 不行 (?<!不)报错 没用 不能用 失败了 崩溃 動かない 動きません エラーが
        直って(?:い?ない|いません) 안_(?:돼|됩|되) 오류가""",
    "wrong": "不对 错了 間違って 틀렸",
    "annoyed": "垃圾 太差 糟糕 ひどい 最悪 엉망",
    "meant": r"""我说的是 我的意思是 我要的是 不是.{1,20}[\uff0c,]而?是 撤销 違います ではなく
        じゃなくて 아니라 말고""",
    "again": "再试 重试 重新 再来一[次遍] もう一[度回] やり直 다시_(?:해|시도|한)",
    "but": "但是 不过 可是 けど ですが 지만 다만",
    "excuses": "没问题 没关系 問題ない 大丈夫 괜찮",
}


def _either(wordings: str) -> str:
    return "|".join(wordings.split()).replace("_", " ")


CUES = {
    name: re.compile(rf"\b(?:{_either(spaced)})\b|{_either(_UNSPACED.get(name, '(?!)'))}")
    for name, spaced in _SPACED.items()
}
_COMMON = re.compile(
    r"\b(?:el|los|las|un|de|en|una|que|por|para|le|les|une|est|pas|avec|der|das|und|nicht|ich|ein|eine|bitte"
    r"|uma|não|agora|il|della|anche|che|het|een|niet|ook|voor|je|vous|et|du|cest|ya|ist|mit|von|den"
    r"|sie|es|jetzt|aber|auf|os|da|di|ma|mi|se|si|com|con|la|lo|del|isso|aqui|non|ik|nu)\b"
)


def is_foreign(words: str) -> bool:
    """Whether some plain words are probably not English."""
    beyond = sum(not letter.isascii() and letter.isalpha() for letter in words)
    cued = any(cue.search(words) for cue in CUES.values())
    signs = beyond + len(_COMMON.findall(words)) + 2 * cued
    return signs >= 2 and 4 * signs > len(words.split())
