"""What tuning and checking share: deciding whether a launch may be tried at all."""

from cltune.formats.result import Result
from cltune.formats.site import Site
from cltune.policy.base import Entry, Policy
from cltune.safety.verdict import Verdict, judge

NOT_REACHED = "it was not tried"


class Examining(Policy):
    needs_inputs = True

    def _admit(self, site: Site) -> Entry:
        """Pending, unless the safety rules forbid trials."""
        verdict = self._verdict(site)
        if verdict.pinned and not self.settings.unpins(site.kernel):
            result = Result.of(site, "pinned", verdict.pinned)
        elif reason := verdict.escapes or self._lasting_skip(site):
            result = Result.of(site, "skipped", reason)
        else:
            return Entry(site, Result.of(site, "skipped", NOT_REACHED), pending=True, verdict=verdict)
        result.lasting = True
        return Entry(site, result)

    def _verdict(self, site: Site) -> Verdict:
        if site.source is None:  # built from its own binary cache: what was learnt from the source still holds
            for known in self.store.evidence.values():
                if (known.program, known.kernel) == (site.program_digest, site.kernel) and not known.unpinned:
                    if known.has_row:
                        return Verdict(whole=None if known.split else "has no source")
                    if known.status == "pinned":
                        return Verdict(pinned=known.reason)
        return judge(site.source, site.kernel)

    def _lasting_skip(self, site: Site) -> str | None:
        known = self.store.evidence.get(site.id)
        if known and known.status == "skipped" and known.lasting and known.program == site.program_digest:
            return None if self.settings.retune else known.reason
        return None

    def _is_stale(self, site: Site) -> bool:
        """Only a given id can outlive a change to its kernel."""
        known = self.store.evidence.get(site.id)
        return bool(site.config_id and known and known.has_row and known.program != site.program_digest)
