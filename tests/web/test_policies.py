"""The privacy page and the terms."""

import re

import pytest

from bot.host.errors import SettingsError
from bot.host.settings import settings_of
from bot.host.table import policy_links
from bot.web.policies import Policies
from render.text.policies import DOCUMENTS, Host
from tests.loopback.process import ROOT
from tests.support.policies import as_markdown
from tests.support.service import service
from tests.support.web import serving

__all__ = ["service"]


async def test_they_are_filled_in_and_in_the_readers_language(service):
    async with serving(service, policies=Policies(Host("<b>`Ann` {x}", 30))) as site:

        async def page(path, **headers):
            return await (await site.http.get(site.url + path, headers=headers)).text()

        privacy = await page("privacy")
        assert "host: &lt;b&gt;`Ann` {x}" in privacy and "backups within 30 days" in privacy
        assert "<h1>Nutzungsbedingungen" in await page("terms", **{"Accept-Language": "de-AT"})
        assert "em até 30 dias" in await page("privacy?language=pt-BR")
        assert "<h1>Terms of service" in await page("terms?language=../xx")
        for path in re.findall(r'href="([^"?]+)', privacy):
            assert (await site.http.get(site.url + path)).status == 200, path


async def test_the_hosts_own_page_takes_its_place(service):
    policies = Policies(elsewhere={"privacy": "https://example.org/privacy"})
    async with serving(service, policies=policies) as site:
        own = await site.http.get(f"{site.url}privacy", allow_redirects=False)
        assert own.headers["Location"] == "https://example.org/privacy"
        assert "ask the admins" in await (await site.http.get(f"{site.url}terms")).text()


def test_the_links_follow_the_settings():
    own = {"privacy_url": "example.org/my policy#bot"}
    assert policy_links(settings_of({})) == {}
    assert policy_links(settings_of(own | {"table_url": "example.org/cards"})) == {
        "privacy": "https://example.org/my%20policy#bot",
        "terms": "https://example.org/cards/terms",
    }
    served = {"table_url": "example.org", "terms_url": "example.org/terms"}
    assert policy_links(settings_of(served))["terms"] == "https://example.org/terms"
    for typed in ("none", "javascript://example.org", "example.org/" + "a" * 400):
        with pytest.raises(SettingsError, match="TERMS_URL must"):
            settings_of({"terms_url": typed})


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_docs_have_the_same_text(name):
    is_current = (ROOT / f"docs/{name}.md").read_text("utf-8") == as_markdown(name)
    assert is_current, "edit render/text/policies.py, and run `python -m tests.support.policies`"
