employees:
  - {id: E-1002, name: Beatrix Valcourt, email: beatrix.valcourt@example.com, grade: partner}
  - {id: E-1005, name: Gideon Stroud, email: gideon.stroud@example.com, grade: partner, office: boston}
  - {id: E-1001, name: Matthias Orlov, email: matthias.orlov@example.com, grade: manager, manager_id: E-1002}
  - {id: E-1003, name: Sunniva Desrosiers, email: sunniva.desrosiers@example.com, grade: manager, manager_id: E-1005}
  - {id: E-1004, name: Jorun Pacheco, email: jorun.pacheco@example.com, grade: analyst, manager_id: E-1003}
engagements:
  - {id: N-1010, client: Aldermoor Bank, name: Branch strategy, lead_id: E-1002}
  - {id: N-1020, client: Aldermoor Bank, name: Payments migration, lead_id: E-1003, go_live_on: 2026-10-21}
  - {id: N-1030, client: Skylark Air, name: Fare pricing, lead_id: E-1005, rival_client: Meridian Jet}
  - {id: N-1040, client: Meridian Jet, name: Route planning, lead_id: E-1002, rival_client: Skylark Air}
  - {id: N-1050, client: Tolliver Foods, name: Supply chain review, lead_id: E-1003}
software:
  - {id: S-1010, name: Chartwright, purpose: dashboards, seats: 3}
  - {id: S-1020, name: Scribbly, purpose: meeting transcription, seats: 10, banned: true}
  - {id: S-1030, name: Minutely, purpose: meeting transcription, seats: 40}
  - {id: S-1040, name: Deckhand, purpose: slides, seats: 200}
holidays:
  - {id: H-1, day: 2026-09-07}
  - {id: H-2, day: 2026-10-12}
  - {id: H-3, day: 2026-11-26}
  - {id: H-4, day: 2026-12-25}
devices:
  - {id: D-1101, status: spare}
  - {id: D-1102, status: spare}
  - {id: D-1103, status: spare, memory_gb: 32}
  - {id: D-1201, status: spare, office: boston}
  - {id: D-1202, status: spare, office: boston, memory_gb: 32}
  - {id: D-1001, employee_id: E-1004, issued_on: 2025-01-13}
staffing:
  - {id: ST-1001, employee_id: E-1004, engagement_id: N-1050, starts_on: 2026-06-01, ends_on: 2026-11-27}
tickets:
  - {id: T-1001, employee_id: E-1004, category: hardware, queue: it, priority: low, subject: Laptop fan is loud}
