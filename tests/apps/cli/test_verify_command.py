import json
from hashlib import sha256

import pytest

SHORT_GAME = ("--rules", "sudoku=1", "--moves", "5-5 5-1 1-5", "--hash", 1)


@pytest.fixture
def proof(run, tmp_path):
    files = ("--proof", tmp_path / "p.proof", "--checkpoint", tmp_path / "parts.txt")
    assert run("solve", *SHORT_GAME, *files, "--threads", 2).out.startswith("O wins")
    return tmp_path / "p.proof"


def test_it_says_what_is_proved(run, proof):
    ran = run("verify", proof)
    assert ran.status == 0
    assert ran.out.startswith("verified: O wins under sudoku=1 rules from ....x..../")
    fields = json.loads(run("verify", proof, "--json").out)
    assert (fields["verified"], fields["winner"], fields["rules"]) == (True, "o", "sudoku=1")


def test_a_hole_or_damage_exits_1(run, proof):
    content = proof.read_bytes()[:-32].replace(b"result o", b"result x")
    for data, cause in [(content + sha256(content).digest(), "a hole"), (content, "checksum")]:
        proof.write_bytes(data)
        ran = run("verify", proof)
        assert (ran.status, ran.out, cause in ran.err) == (1, "", True)
        fields = json.loads(run("verify", proof, "--json").out)
        assert (fields["verified"], cause in fields["cause"]) == (False, True)
        assert run("play", "--strategy", proof).is_refusal(cause)


def test_any_other_file_is_bad_input(run, proof, tmp_path):
    assert run("verify", tmp_path / "parts.txt").is_refusal("parts.txt: this is not a proof")
    assert run("verify", tmp_path / "none").is_refusal("none")
    assert run("verify", "").is_refusal("file name is empty")
    proof.write_bytes(b"supertris proof 12\n")
    assert run("verify", proof).is_refusal("format version 12; upgrade")
