"""From one parsed reference to its outcomes: one for each provision that it lists."""

from dataclasses import replace

from legal_assets.core.ids import split_chunk_id
from legal_assets.query.lookup.acts import ActMatch, match_act
from legal_assets.query.lookup.cases import find_decision, find_precedent
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.provisions import find_provision
from legal_assets.query.standing import repeals_of_act
from legal_assets.references import ActMention, Provision, Reference, act_title, provision_label
from legal_assets.references.ids import act_year
from legal_assets.storage.library import Library

_MOST_CANDIDATES = 10


class Resolver:
    """Remembers the acts that it has matched: a brief cites the same few again and again."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._acts: dict[ActMention, ActMatch] = {}

    def resolve(self, reference: Reference) -> list[Outcome]:
        if reference.case:
            find = find_decision if reference.kind == "decision" else find_precedent
            return [find(self._library, reference.case)]
        if reference.act is None:
            return [self._in_any_act(one) for one in reference.provisions]
        act = self._match(reference.act)
        outcomes = [self._in_act(act, one) for one in reference.provisions] or [self._whole(act)]
        for outcome in outcomes:
            outcome.label = outcome.label or reference.act.name
            if outcome.target and not (outcome.asked and reference.provisions):
                act_id, span_id = split_chunk_id(outcome.target)
                outcome.warnings += repeals_of_act(self._library, act_id, span_id or None)
                if not outcome.asked and not outcome.finding:
                    self._judge_unheld(act_id, outcome)
            if outcome.status == "not_found":
                self._allow_for_another_act(reference.act, outcome)
        return outcomes

    def _judge_unheld(self, act_id: str, outcome: Outcome) -> None:
        """Its own year, or another act, may still show that it did not hold on the day."""
        view, year = self._library.view, act_year(act_id) or 0
        is_later = view.is_past and year > view.day.year
        outcome.warnings += [f"A norma é de {year}, depois da data pedida."] * is_later
        is_repealed = any(one.startswith("Revogado") for one in outcome.warnings)
        if outcome.status == "not_covered" and (is_later or is_repealed):
            outcome.finding = "void"

    def _allow_for_another_act(self, act: ActMention, outcome: Outcome) -> None:
        """A provision is called missing only from an act that the text leaves no doubt about."""
        _, span_id = split_chunk_id(outcome.target or "")
        if act.inferred:
            outcome.status = "ambiguous"
            outcome.warnings.append("A norma foi deduzida de uma menção anterior, e pode ser outra.")
        if act.namesakes:
            former = act.namesakes[0]
            held = self._library.by_places([(former, span_id)])
            # Lettered articles pile up in an old code, such as "art. 543-C do CPC".
            if held or span_id.article.leaf.letter:
                outcome.status = "ambiguous"
            outcome.warnings.append(f"A citação pode ser da norma anterior: {act_title(former)}.")

    def _match(self, mention: ActMention) -> ActMatch:
        key = replace(mention, start=0, end=0)
        if key not in self._acts:
            self._acts[key] = match_act(self._library, mention)
        return self._acts[key]

    def _in_act(self, act: ActMatch, provision: Provision) -> Outcome:
        outcome = find_provision(self._library, act, provision)
        for copy in act.others:
            outcome.asked += find_provision(self._library, ActMatch.of(copy), provision).asked
        return outcome

    def _whole(self, act: ActMatch) -> Outcome:
        outcome = Outcome(act.status, act.act_id, act.act_id and act_title(act.act_id))
        outcome.warnings += [act.warning] if act.warning else []
        for copy in filter(None, (act.copy, *act.others)):
            epigraph = self._library.by_spans([(copy.version, "EPIGRAFE")])
            outcome.asked += epigraph or self._library.openings([copy.version])
        return outcome

    def _in_any_act(self, provision: Provision) -> Outcome:
        having = self._library.in_any_act(provision.span_id, _MOST_CANDIDATES)
        label = provision_label(provision.span_id)
        warning = "O texto não diz de que norma é o dispositivo."
        return Outcome("ambiguous" if having else "not_covered", None, label, having, warnings=[warning])
