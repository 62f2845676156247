"""A phone outside the booted table scans its screen, joins over TLS and plays."""

import pygame
import zxingcpp

from tests.boot.guest import ADDRESS, PATIENCE, wait_for
from tests.boot.table import DATA
from tests.controller.web.browsing import Client, lit_buttons

PORT = 8443


def scanned(table):
    picture = table.picture()
    pixels = pygame.surfarray.array3d(picture).swapaxes(0, 1).copy()
    return next((code.text for code in zxingcpp.read_barcodes(pixels)), None)


def test_a_phone_scans_the_code_and_plays_a_hand_over_tls(home):
    guest, listening = home.guest, f"grep -c ':{PORT:X} 00000000:0000 0A' /proc/net/tcp"
    forwarded = guest.plug_in_network(PORT)
    home.start(cards={"source": "screen"})
    home.see("Phones")
    assert guest.run(listening, None).strip() == "0"
    home.tap("Phones", then="New guest")
    link = wait_for("a code", lambda: scanned(home))
    assert link.startswith(f"https://{ADDRESS}:{PORT}/#")

    certificate = guest.run(f"sed -n '/BEGIN CERT/,$p' {DATA}/real-table/certificate.pem")
    phone = Client(link, certificate, forwarded, PATIENCE)
    assert b"<title>Feltwork</title>" in phone.request("/").data
    assert phone.join()["ask_name"]
    assert phone.join("Ann")["key"]
    phone.listen()
    home.tap("Done", then="House rules")
    home.begin_hand()

    def harmless():
        buttons = lit_buttons(phone.scene).values()
        return next((each for each in buttons if each.get("tone") == "primary"), None)

    while (button := phone.wait_for(harmless))["label"] != "Next hand":
        assert phone.tap(button["target"]) == 204
        phone.wait_for(lambda: harmless() != button)
    phone.hang_up()
    report = home.audit()
    assert (report["hands"], report["problems"]) == (1, [])
    assert 1 in home.store.deciders()
    assert phone.key not in guest.run("journalctl --no-pager")
