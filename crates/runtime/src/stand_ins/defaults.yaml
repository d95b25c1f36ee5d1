# Stand-ins for the settings that Axelor Open Suite reads everywhere. A workspace's entry replaces the one here.
config:
  date: __date__
  app.getTodayDate: __date__
  app.getTodayDateTime: __datetime__

  app.getApp: |
    // The stored settings of an app, or else its model's defaults: `bank-payment` has AppBankPayment.
    def model = __model__('App' + args[0].split('-').collect { it.capitalize() }.join(''))
    model ? __repo__(model).all().fetchOne() ?: __repo__(model).create([:]) : null

  app.isApp: |
    // Whether the App record is active. Without a record, whether the app's settings model is loaded.
    def app = __model__('App') ? __repo__('App').findByCode(args[0]) : null
    app ? app.active : __config__.app.getApp(args[0]) != null

  app.getNbDecimalDigitForQty: __config__.app.getApp('base').nbDecimalDigitForQty
  app.getNbDecimalDigitForUnitPrice: __config__.app.getApp('base').nbDecimalDigitForUnitPrice

java:
  com.axelor.apps.base.service.app.AppBaseService:getTodayDate: __date__
  com.axelor.apps.base.service.user.UserService:getUserActiveCompany: __user__.activeCompany
  com.axelor.apps.base.service.user.UserService:getUserActiveTeam: __user__.activeTeam
