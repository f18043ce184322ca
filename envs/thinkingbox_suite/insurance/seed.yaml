shops:
  - {id: SH-101, name: Ashgrove Collision, city: Dayton, trade: body}
  - {id: SH-102, name: Third Street Bodyworks, city: Dayton, trade: body, in_network: false}
  - {id: SH-103, name: Thriftpane Windshields, city: Dayton, trade: glass, in_network: false}
  - {id: SH-104, name: Lucent Lane Auto Glass, city: Dayton, trade: glass}
  - {id: SH-105, name: Panewright Glass, city: Dayton, trade: glass}
  - {id: SH-201, name: Heronby Auto Glass, city: Toledo, trade: glass}
  - {id: SH-202, name: Maumee Panel and Paint, city: Toledo, trade: body}
