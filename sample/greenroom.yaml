# Larkfield Roasters, an imaginary coffee roaster that sells to cafés.
format: 1
application: [application]
