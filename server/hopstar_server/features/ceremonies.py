"""WebAuthn's two ceremonies. The library is slow to import, so these run in the archive's process.

Each verification gives the challenge that was signed, for the archive to find among its own.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hopstar_server.archive.rows import StoredPasskey, bad_passkey
from hopstar_server.room.environment import Person

_NAME = "Hopstar"
# A grandparent may need longer than the library's minute.
_TIMEOUT_MS = 300_000


def options_to_add(
    site: str, challenge: bytes, person: Person, known: Sequence[str]
) -> dict[str, Any]:
    import webauthn
    from webauthn.helpers import structs

    options = webauthn.generate_registration_options(
        rp_id=site,
        rp_name=_NAME,
        user_id=person.player.encode(),
        user_name=person.name or _NAME,
        challenge=challenge,
        timeout=_TIMEOUT_MS,
        # A new device knows no name to ask for, so the passkey must be found by itself.
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[
            structs.PublicKeyCredentialDescriptor(webauthn.base64url_to_bytes(one)) for one in known
        ],
    )
    return dict(json.loads(webauthn.options_to_json(options)))


def options_to_sign_in(site: str, challenge: bytes) -> dict[str, Any]:
    import webauthn

    options = webauthn.generate_authentication_options(
        rp_id=site, challenge=challenge, timeout=_TIMEOUT_MS
    )
    return dict(json.loads(webauthn.options_to_json(options)))


def verify_new(site: str, origin: str, credential: str) -> tuple[bytes, StoredPasskey]:
    from webauthn import helpers, verify_registration_response

    with _refusing_mistakes():
        parsed = helpers.parse_registration_credential_json(credential)
        challenge = helpers.parse_client_data_json(parsed.response.client_data_json).challenge
        made = verify_registration_response(
            credential=parsed,
            expected_challenge=challenge,
            expected_rp_id=site,
            expected_origin=origin,
        )
    credential_id = helpers.bytes_to_base64url(made.credential_id)
    return challenge, StoredPasskey(
        credential_id, site, made.credential_public_key, made.sign_count
    )


def id_of(credential: str) -> str:
    from webauthn import helpers

    with _refusing_mistakes():
        parsed = helpers.parse_authentication_credential_json(credential)
    return helpers.bytes_to_base64url(parsed.raw_id)


def verify_sign_in(key: StoredPasskey, origin: str, credential: str) -> tuple[bytes, StoredPasskey]:
    from webauthn import helpers, verify_authentication_response

    with _refusing_mistakes():
        parsed = helpers.parse_authentication_credential_json(credential)
        challenge = helpers.parse_client_data_json(parsed.response.client_data_json).challenge
        signed = verify_authentication_response(
            credential=parsed,
            expected_challenge=challenge,
            expected_rp_id=key.site,
            expected_origin=origin,
            credential_public_key=key.public_key,
            credential_current_sign_count=key.sign_count,
        )
    return challenge, key._replace(sign_count=signed.new_sign_count)


@contextmanager
def _refusing_mistakes() -> Iterator[None]:
    try:
        yield
    # Besides its own errors, the library lets through whatever its parsers raise.
    except Exception as error:
        raise bad_passkey(f"it does not verify ({str(error)[:200]!r})") from None
