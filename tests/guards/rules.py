"""Who may reach each route. A route that is missing here fails the walk."""

VISITORS = {
    "nobody",
    "participant",
    "other participant",
    "projector link",
    "other manager",
    "manager",
    "other trainer",
    "limited trainer",
    "trainer",
    "owner",
}

NO_ONE = set()
OWNER = {"owner"}
EVERY_SITE = OWNER | {"trainer"}
# The limited trainer has this site, by its region. The other trainer has only the other site.
TRAINERS = EVERY_SITE | {"limited trainer"}
ANY_TRAINER = TRAINERS | {"other trainer"}
SITE = TRAINERS | {"manager"}
SIGNED_IN = SITE | {"other manager", "other trainer"}
THAT_PHONE = {"participant"}
ANYONE = VISITORS
# Anyone who has the secret in the address, and no one who has some other.
HOLDER = frozenset(VISITORS)

SOCKETS = {
    "play/<slug:key>/socket/": THAT_PHONE,
    "projector/<slug:key>/socket/": HOLDER,
    "workshops/<int:workshop_id>/console/socket/": TRAINERS,
    "": NO_ONE,
}

# fmt: off
ROUTES = {
    # Route                             GET         POST

    # Getting in
    "healthz":                         (ANYONE,     ANYONE),
    "login":                           (ANYONE,     ANYONE),
    "logout":                          (NO_ONE,     ANYONE),
    "account_link":                    (HOLDER,     HOLDER),
    "change_password":                 (SIGNED_IN,  SIGNED_IN),
    "home":                            (SIGNED_IN,  SIGNED_IN),
    # These are off until a provider is set: see tests/views/test_company_sign_in.py.
    "company_sign_in":                 (NO_ONE,     NO_ONE),
    "company_return":                  (NO_ONE,     NO_ONE),
    "company_account":                 (NO_ONE,     NO_ONE),

    # Accounts
    "accounts":                        (OWNER,      OWNER),
    "invite":                          (OWNER,      OWNER),
    "invite_managers":                 (OWNER,      OWNER),
    "invitations_made":                (OWNER,      NO_ONE),
    "withdraw_invitation":             (NO_ONE,     OWNER),
    "link_made":                       (OWNER,      NO_ONE),
    "edit_account":                    (OWNER,      OWNER),
    "make_reset_link":                 (NO_ONE,     OWNER),

    # The company's settings
    "company_settings":                (OWNER,      OWNER),
    "company_logo":                    (ANYONE,     NO_ONE),
    "learning_system":                 (OWNER,      OWNER),

    # The room
    "enter_code":                      (ANYONE,     ANYONE),
    "join":                            (HOLDER,     HOLDER),
    "change_phone":                    (HOLDER,     HOLDER),
    "room_check":                      (HOLDER,     NO_ONE),
    "projector":                       (HOLDER,     NO_ONE),
    "phone":                           (THAT_PHONE, NO_ONE),
    "move":                            (NO_ONE,     THAT_PHONE),
    "take_seat":                       (NO_ONE,     THAT_PHONE),
    "add_partner":                     (NO_ONE,     THAT_PHONE),
    "correct_name":                    (NO_ONE,     THAT_PHONE),
    "come_back":                       (NO_ONE,     THAT_PHONE),
    "console":                         (TRAINERS,   NO_ONE),
    "console_tools":                   (TRAINERS,   NO_ONE),
    "console_action:begin":            (NO_ONE,     TRAINERS),
    "console_action:start":            (NO_ONE,     TRAINERS),
    "console_action:slide":            (NO_ONE,     TRAINERS),
    "console_action:last-orders":      (NO_ONE,     TRAINERS),
    "console_action:role":             (NO_ONE,     TRAINERS),
    "console_action:spotlight":        (NO_ONE,     TRAINERS),
    "console_action:end":              (NO_ONE,     TRAINERS),
    "console_action:pause":            (NO_ONE,     TRAINERS),
    "console_action:resume":           (NO_ONE,     TRAINERS),
    "console_action:add-time":         (NO_ONE,     TRAINERS),
    "console_action:play-for":         (NO_ONE,     TRAINERS),
    "console_action:deputise":         (NO_ONE,     TRAINERS),
    "console_action:settle":           (NO_ONE,     TRAINERS),
    "console_action:seat-to-bot":      (NO_ONE,     TRAINERS),
    "console_action:new-phone":        (NO_ONE,     TRAINERS),
    "console_action:confirm-claim":    (NO_ONE,     TRAINERS),
    "console_action:refuse-claim":     (NO_ONE,     TRAINERS),
    "console_action:remove":           (NO_ONE,     TRAINERS),
    "console_action:has-left":         (NO_ONE,     TRAINERS),
    "console_action:is-back":          (NO_ONE,     TRAINERS),
    "console_action:move":             (NO_ONE,     TRAINERS),
    "console_action:rename":           (NO_ONE,     TRAINERS),
    "console_action:add-partner":      (NO_ONE,     TRAINERS),
    "console_action:pair":             (NO_ONE,     TRAINERS),
    "console_action:lock":             (NO_ONE,     TRAINERS),
    "console_action:unlock":           (NO_ONE,     TRAINERS),
    "console_action:message":          (NO_ONE,     TRAINERS),
    "console_action:hide-words":       (NO_ONE,     TRAINERS),
    "console_action:typed-action":     (NO_ONE,     TRAINERS),
    "console_action:team-action":      (NO_ONE,     TRAINERS),

    # Workshops
    "workshop":                        (SITE,       SITE),
    "new_workshop":                    (ANY_TRAINER, ANY_TRAINER),
    "copy_workshop":                   (TRAINERS,   TRAINERS),
    "edit_workshop":                   (TRAINERS,   TRAINERS),
    "delete_workshop":                 (NO_ONE,     TRAINERS),
    "add_step":                        (NO_ONE,     TRAINERS),
    "edit_step":                       (TRAINERS,   TRAINERS),
    "move_step":                       (NO_ONE,     TRAINERS),
    "remove_step":                     (NO_ONE,     TRAINERS),
    "rehearse":                        (NO_ONE,     TRAINERS),
    "rehearsal":                       (TRAINERS,   TRAINERS),
    "leave_rehearsal":                 (NO_ONE,     TRAINERS),
    "room_check_code":                 (TRAINERS,   TRAINERS),
    "room_check_again":                (NO_ONE,     TRAINERS),
    "new_paper_workshop":              (TRAINERS,   TRAINERS),
    "paper_attendance":                (TRAINERS,   TRAINERS),
    "add_strangers":                   (NO_ONE,     SITE),
    "link_attendee":                   (SITE,       SITE),
    "erase_attendee":                  (SITE,       SITE),
    "strike_words":                    (NO_ONE,     TRAINERS),
    "edit_team_action":                (TRAINERS,   TRAINERS),

    # A workshop's documents
    "report_panel":                    (SITE,       SITE),
    "printables_panel":                (TRAINERS,   TRAINERS),
    "report_page:debrief":             (SITE,       NO_ONE),
    "report_page:coaching_sheets":     (SITE,       NO_ONE),
    "report_page:run_sheet":           (TRAINERS,   NO_ONE),
    "report_page:poster":              (TRAINERS,   NO_ONE),
    "report_page:kit":                 (TRAINERS,   NO_ONE),
    "report_pdf:debrief":              (SITE,       NO_ONE),
    "report_pdf:coaching_sheets":      (SITE,       NO_ONE),
    "report_pdf:run_sheet":            (TRAINERS,   NO_ONE),
    "report_pdf:poster":               (TRAINERS,   NO_ONE),
    "report_pdf:kit":                  (TRAINERS,   NO_ONE),

    # Sites
    "sites":                           (SIGNED_IN,  SIGNED_IN),
    "new_site":                        (EVERY_SITE, EVERY_SITE),
    "edit_site":                       (TRAINERS,   TRAINERS),
    "delete_site":                     (NO_ONE,     EVERY_SITE),
    "site":                            (SITE,       SITE),
    "site_trends":                     (SITE,       SITE),
    "mark_action":                     (NO_ONE,     SITE),
    "mark_safety":                     (NO_ONE,     SITE),
    "accept_focus":                    (NO_ONE,     TRAINERS),
    "site_privacy":                    (SITE,       TRAINERS),
    "site_records":                    (SITE,       NO_ONE),
    "site_report_panel":               (SITE,       SITE),
    "site_report_page":                (SITE,       NO_ONE),
    "site_report_pdf":                 (SITE,       NO_ONE),
    "site_export":                     (SITE,       NO_ONE),

    # Programmes, and reports on all of one's own sites
    "programmes":                      (SIGNED_IN,  NO_ONE),
    "programme":                       (SITE,       NO_ONE),
    "new_programme":                   (ANY_TRAINER, ANY_TRAINER),
    "edit_programme":                  (TRAINERS,   TRAINERS),
    "add_to_programme":                (NO_ONE,     TRAINERS),
    "delete_programme":                (NO_ONE,     TRAINERS),
    "pick_day":                        (NO_ONE,     SITE),
    "company_reports":                 (SIGNED_IN,  NO_ONE),
    "board_report_panel":              (SIGNED_IN,  SIGNED_IN),
    "board_report_page":               (SIGNED_IN,  NO_ONE),
    "board_report_pdf":                (SIGNED_IN,  NO_ONE),
    "completion_file":                 (SIGNED_IN,  NO_ONE),

    # Between workshops. A round of another phone's leads to the door: see tests/services/practice.
    "practice":                        (HOLDER,     HOLDER),
    "start_round":                     (NO_ONE,     HOLDER),
    "leave_practice":                  (NO_ONE,     HOLDER),
    "practice_round":                  (HOLDER,     NO_ONE),
    "practice_question":               (HOLDER,     HOLDER),
    "join_huddle":                     (HOLDER,     HOLDER),
    "site_practice":                   (SITE,       SITE),
    "practice_poster":                 (SITE,       NO_ONE),
    "practice_phone":                  (SITE,       SITE),
    "start_huddle":                    (NO_ONE,     SITE),
    "huddle":                          (SITE,       SITE),

    # People
    "roster":                          (SITE,       SITE),
    "add_person":                      (SITE,       SITE),
    "import_roster":                   (SITE,       SITE),
    "import_staff":                    (ANY_TRAINER, ANY_TRAINER),
    "person":                          (SITE,       NO_ONE),
    "edit_person":                     (SITE,       SITE),
    "merge_person":                    (SITE,       SITE),
    "set_left":                        (NO_ONE,     SITE),
    "move_person":                     (NO_ONE,     SITE),
    "export_person":                   (SITE,       SITE),
    "erase_person":                    (SITE,       SITE),
    "certificate_panel":               (SITE,       SITE),
    "certificate_page":                (SITE,       NO_ONE),
    "certificate_pdf":                 (SITE,       NO_ONE),

    # Decks
    "decks":                           (ANY_TRAINER, ANY_TRAINER),
    "deck":                            (ANY_TRAINER, ANY_TRAINER),
    "built_in_deck":                   (ANY_TRAINER, ANY_TRAINER),
    "new_deck":                        (ANY_TRAINER, ANY_TRAINER),
    "review_deck":                     (ANY_TRAINER, ANY_TRAINER),
    "review_customer":                 (ANY_TRAINER, ANY_TRAINER),
    "copy_deck":                       (ANY_TRAINER, ANY_TRAINER),
    "rename_deck":                     (ANY_TRAINER, ANY_TRAINER),
    "delete_deck":                     (NO_ONE,     EVERY_SITE),
    "add_customer":                    (ANY_TRAINER, ANY_TRAINER),
    "add_response":                    (ANY_TRAINER, ANY_TRAINER),
    "edit_card":                       (ANY_TRAINER, ANY_TRAINER),
    "remove_card":                     (NO_ONE,     ANY_TRAINER),
    "export_deck":                     (ANY_TRAINER, ANY_TRAINER),
    "import_deck":                     (ANY_TRAINER, ANY_TRAINER),
    "preview_deck":                    (ANY_TRAINER, ANY_TRAINER),
}
# fmt: on
