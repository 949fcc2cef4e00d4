"""The certificate that a phone is shown."""

import os
import sys

import pytest
from cryptography import x509

from companion.errors import CompanionError
from companion.web.certificate import FILE, tls_context


@pytest.fixture
def path(tmp_path):
    tls_context(tmp_path)
    return tmp_path / FILE


def test_it_is_kept_so_that_a_phone_is_warned_once(path):
    first = path.read_bytes()
    tls_context(path.parent)
    assert path.read_bytes() == first


def test_it_can_vouch_for_no_other_site_and_only_this_user_can_read_its_key(path):
    (certificate,) = x509.load_pem_x509_certificates(path.read_bytes())
    assert not certificate.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("spoil", [lambda path: os.utime(path, (0, 0)), lambda path: path.write_text("?")])
def test_an_old_or_damaged_one_is_replaced(path, spoil):
    spoil(path)
    spoiled = path.read_bytes()
    tls_context(path.parent)
    assert path.read_bytes() != spoiled


def test_a_folder_that_cannot_hold_it_is_named(tmp_path):
    with pytest.raises(CompanionError, match=r"cannot be saved in .*gone"):
        tls_context(tmp_path / "gone")
