hotels:
  - {id: H-101, name: Tidewater House, city: Savannah, stars: 4, pet_fee_per_night: 35}
  - {id: H-102, name: Magnolia Court, city: Savannah, stars: 4}
  - {id: H-103, name: Ferryman Lodge, city: Savannah, stars: 3, pet_fee_per_night: 20}
  - {id: H-104, name: The Cotton Exchange, city: Savannah, stars: 5}
  - {id: H-201, name: Pelican Sands, city: Tampa, stars: 4, pet_fee_per_night: 40}
  - {id: H-301, name: Juniper Ridge Inn, city: Denver, stars: 3, pet_fee_per_night: 25}
rooms:
  - {id: RM-1011, hotel_id: H-101, name: Classic double, rate_today: 215}
  - {id: RM-1012, hotel_id: H-101, name: Garden double, step_free: true, rate_today: 235}
  - {id: RM-1013, hotel_id: H-101, name: Garden triple, sleeps: 3, step_free: true, rate_today: 280}
  - {id: RM-1014, hotel_id: H-101, name: Family loft, sleeps: 4, rate_today: 260}
  - {id: RM-1015, hotel_id: H-101, name: Courtyard suite, sleeps: 4, step_free: true, rate_today: 390}
  - {id: RM-1021, hotel_id: H-102, name: Single, sleeps: 1, rate_today: 170}
  - {id: RM-1022, hotel_id: H-102, name: Queen, rate_today: 225, sold_out: true}
  - {id: RM-1023, hotel_id: H-102, name: Balcony king, rate_today: 310}
  - {id: RM-1031, hotel_id: H-103, name: Double, rate_today: 140}
  - {id: RM-1041, hotel_id: H-104, name: Atrium double, rate_today: 295}
  - {id: RM-2011, hotel_id: H-201, name: Bay king, rate_today: 240}
  - {id: RM-3011, hotel_id: H-301, name: Mountain double, rate_today: 205}
flights:
  - {id: FL-1101, origin: Boston, destination: Denver, departs_at: "2026-06-20T08:00", fare_today: 290}
  - {id: FL-1102, origin: Boston, destination: Denver, departs_at: "2026-06-20T18:30", fare_today: 310}
  - {id: FL-1103, origin: Boston, destination: Denver, departs_at: "2026-06-21T09:00", fare_today: 340}
  - {id: FL-1104, origin: Boston, destination: Denver, departs_at: "2026-06-21T19:00", fare_today: 165}
  - {id: FL-1201, origin: Seattle, destination: Chicago, departs_at: "2026-06-10T09:00", fare_today: 260, status: cancelled, seats_on_sale: 0}
  - {id: FL-1202, origin: Seattle, destination: Chicago, departs_at: "2026-06-10T10:30", fare_today: 270, seats_on_sale: 1}
  - {id: FL-1203, origin: Seattle, destination: Chicago, departs_at: "2026-06-10T13:00", fare_today: 380}
  - {id: FL-1204, origin: Seattle, destination: Chicago, departs_at: "2026-06-10T15:30", fare_today: 355}
  - {id: FL-1205, origin: Seattle, destination: Chicago, departs_at: "2026-06-10T21:00", fare_today: 295}
  - {id: FL-1206, origin: Seattle, destination: Chicago, departs_at: "2026-06-13T09:00", fare_today: 275}
  - {id: FL-1301, origin: Chicago, destination: Tampa, departs_at: "2026-05-28T11:00", fare_today: 230, status: landed, arrived_late_minutes: 340, delay_cause: weather}
  - {id: FL-1302, origin: Tampa, destination: Chicago, departs_at: "2026-06-02T14:00", fare_today: 230, status: landed, arrived_late_minutes: 275, delay_cause: crew}
  - {id: FL-1303, origin: Denver, destination: Boston, departs_at: "2026-06-06T12:00", fare_today: 280, status: landed, arrived_late_minutes: 0}
  - {id: FL-1401, origin: Boston, destination: Savannah, departs_at: "2026-06-27T11:40", fare_today: 220, retimed_by_minutes: 160}
advisories:
  - {id: A-101, city: Tampa, event: Tropical storm, issued_on: 2026-06-05, first_day: 2026-06-12, last_day: 2026-06-15}
  - {id: A-102, city: Denver, event: Wildfire smoke, issued_on: 2026-05-18, first_day: 2026-05-19, last_day: 2026-05-24}
