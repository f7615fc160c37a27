"""Words about the appeal and not about the dispute. They are the same in every field of law."""

import re

from legal_assets.caselaw.merits import BAR

_PROCEDURE = re.compile(
    r"\b(?:recursos?|recursa(?:l|is)|agravos?|agrav(?:ante|ad[oa])|apela(?:cao|coes|nte)|apelos?|reclamo"
    r"|aclaratorios"
    r"|embargos (?:de decl|declar|de diverg|rejeit|acolh|conhec)\w+|remessa (?:necessaria|oficial)"
    r"|acordaos?|aresto"
    r"|omiss(?:ao|oes)(?! d[eoa] (?!acordao|julgado))|obscuridade|erro material"
    r"|vicios? (?:inexistentes?|do art)|rediscu\w+"
    r"|prestacao jurisdicional|monocratica|dissidio|divergencia|inconformismo|insurgencia|irresignacao"
    r"|(?:des|im)?provid[oa]s?|(?:des|im)?provimento|nao conhec\w+|conhecid[oa]s?|unanim\w+"
    r"|fatico|obice|admissibilidade|julgamento antecipado|enunciado administrativo"
    r"|efeitos? (?:infringente|modificativo)s?|retorno dos autos|(?:tribunal|corte) (?:de origem|a quo"
    r"|local))\b"
)
_LABEL_ONLY = re.compile(
    r"\b(?:precedentes?|jurisprudencia\w*|entendimento|orientacao|sumulas?|temas?|st[fj]|corte|tribunal"
    r"|turma|secao"
    r"|sentenca|decisao|(?:im)?procedencia|(?:im)?procedentes?|ordem (?:nao )?(?:de|conc)\w+|denegad[oa]"
    r"|concedida"
    r"|preliminar(?:es)?|prejudicad[oa]s?|conhecimento|contradicao|merito|repetitivos?|repercussao geral"
    r"|controversia|n?cpc|codigo de processo|ementa|writ"
    r"|mandamus|habeas corpus|origem|ordinarias|fundamentos?|argumentos?|razoes|violacao|ofensa|materia"
    r"|questao"
    r"|partes?|autos|feito|lide|inicial|custas|seguimento|uniformizacao|enunciado|disposto|sucumben\w+)\b"
    r"|^(?:acao|acoes|demanda|mandado de seguranca$|direito (?!a |ao |de |adq|liq|subj|real))|^arts?\b"
    r"|^lei\b|^decreto"
)
_FIELDS_OF_LAW = re.compile(
    r"(?:(?:direito|processual|processo|civil|penal|administrativo|tributario|constitucional|previdenciario"
    r"|ambiental|consumidor|empresarial|comercial|bancario|criminal|financeiro|internacional|publico|privado"
    r"|trabalho|economico|sancionador|e|do|de)\b[ ,]*)+"
)
_BARE_STEPS = re.compile(
    r"(?:revisao|analise|exame|alteracao|modificacao|reforma|apreciacao|valor|fundamentacao|deficiente"
    r"|observancia"
    r"|condenacao|obrigacao|manutencao|reconsideracao|distincao|identidade|embargos|[a-z]{2})(?: do julgado)?"
)


def is_procedural(plain: str) -> bool:
    """Of a folded sentence or phrase."""
    return bool(BAR.search(plain) or _PROCEDURE.search(plain))


def is_boilerplate_phrase(plain: str) -> bool:
    """Also the phrases that only file a case: its field of law, its kind of action, its sources."""
    return (
        bool(_BARE_STEPS.fullmatch(plain))
        or is_procedural(plain)
        or bool(_LABEL_ONLY.search(plain) or _FIELDS_OF_LAW.fullmatch(plain))
    )
