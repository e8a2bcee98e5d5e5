# What the names of common libraries mean for a value that is followed through code. Each entry is a regular expression.
# A language has those under `all` as well as its own. A call is named with dots, even in Rust, and as `a.b().c` in a
# chain. A name is also tried with its import, its declared type or the call that made it in place of its first part.
#
# request                An expression that gives a request's input.
# not_request            A part of such input that the server has set.
# handlers               The header of a closure that handles a request.
# routers                A method that takes a path and a closure, to which it passes the request and the response.
# responses              A call on a function's second parameter which shows that the first is a request.
# listeners              A call that passes a caller's message to a closure.
# routes                 The header of a function whose parameters a framework fills from the request...
# not_input_parameters   ...but for these.
# input_parameters       A parameter that is filled from the request, in any function.
# constrained_parameters A parameter that the framework lets hold no free text.
# constrained_fields     A schema's entry for such a field. Its one group is the field's name.
# number_types           A type that holds no free text, such as a number, a date or a UUID.
# numbers                A call with its arguments that turns text into such a type.
# harmless               A call with its arguments, or a member, whose result nobody can choose, such as a length.
# accessors              A method that takes one part of a value, as a field does.
# parts                  A call that gives a piece too small to vouch for the whole, such as a suffix.
# views                  A member that does vouch for the whole, such as a parsed URL's host.
# normalisers            A call that resolves `..` in a path. In a condition, its result is written `resolved($)`.
# carriers               A call whose result holds its arguments.
# conversions            A call with its arguments that leaves a value what it was, in another type or trimmed.
# joins                  A carrier that puts its arguments after what it is called on.
# formats                A call that fills a template.
# writes                 Such a call that adds the text to its first argument.
# appends                A method that adds its argument to what it is called on.
# fills                  A call that writes what it reads into an argument.
# fallbacks              A call that may return its last argument.
# maps                   A method that passes what it is called on to a closure...
# transforms             ...and one that returns what the closure does.
# exits                  A call that does not return.
# validators             A call that is taken to refuse a bad argument.
# allow_lists            A condition, with `$` for the value, that only known good values meet.

all:
  carriers:
    - '(?i:(?:^|\.)(?:html\.escape(?:string)?|escape_?html4?|html_?escape|markdown|markdown_to_html|markdown\.tohtml|blackfriday\.run|to_bson|to_document)$)'
  numbers:
    - '\.(?:sub|replace|replaceAll)\((?:/|")\[\^[\\\w-]+ ?-?\]'
    - '(?i:uuid|objectid)\w*(?:\.\w+)?\([^()]*\)$'
  harmless:
    - '^\.(?:length|size|Size|content_length|ContentLength)$'
    - '(?:^|\.)(?:len|size|length|count|hexdigest|isoformat|strftime|toISOString|getTime|timestamp|indexOf)\([^()]*\)$'
  parts:
    - '(?:^|\.)(?:splitext|extname|Ext|extension|getExtension|getFilenameExtension|getScheme|scheme|getProtocol)\([^()]*\)$'
  views:
    - '(?i:^\.(?:get)?_?(?:host|hostname|netloc|origin|authority|parents?|href|canonical\w+|absolute\w+)(?:\(\))?$)'
  normalisers:
    - '(?:realpath\w*|abspath|normpath|normalize|canonicalize|getCanonical\w+|toRealPath|absolutize|EvalSymlinks|filepath\.(?:Abs|Rel)|Clean|clean)\('
  validators:
    - '(?i:(?:^|\.)_?(?:validat|assert_?(?:safe|valid|allowed|public|inside|within))\w*$)'
    - '(?i:(?:^|\.)_?(?:check|verify|ensure|require|assert|guard)_?\w*(?:url|uri|host|path|name|safe|allowed|inside|within|public|ident|target)\w*$)'
    - '(?:^|\.)(?:ip_address|IPv4Address|ParseAddr|UUID|strptime|fromisoformat|parse<[iuf]\w+>|parse_str)$'
    - '^(?:int|float|strconv\.(?:Atoi|Parse\w+)|uuid\.Parse|time\.Parse|UUID\.fromString|(?:Integer|Long|Double|LocalDate)\.parse\w*)$'
  allow_lists:
    - '^(?!not )(?![^$]*(?i:block|deny|denied|forbid|black|banned|reserved|seen|cache|visited))(?!.*\bin (?i:\w*(?:block|deny|denied|forbid|black|banned|reserved|seen|cache|visited)))(?:[^"]*\$[^"]* in |[^$]*\.(?:includes|has|contains|containsKey|contains_key|indexOf|hasOwn|hasOwnProperty|Contains|some|any|anyMatch|ContainsFunc)\([^"]*\$[^",]*\)(?: >=? -?[01])?$)'
    - '^(?!not )(?:[A-Z][A-Z_0-9]+|[\w.]*(?i:allow|valid|permit|known|safe|trust|white)\w*)\.get\([^"]*\$'
    - '^(?!not )(?![\w.]*(?i:block|deny|denied|forbid|black|banned|reserved|seen|cache|visited))[\w.]+\[[^"]*\$'
    - '^(?!not )(?!.*(?:typeof|\b(?:len|type|[cC]ount)\(|\.(?:length|size)\b))[^"]*\$[^"]* == (?:"[^"]|[A-Z])'
    - '^(?!not )(?:"[^"]+"|[A-Z][A-Z_]+)\.equals\w*\(\$'
    - '^(?!not )\$[^"]*\.equals\w*\((?:"[^"]|[A-Z])'
    - '^(?!not ).*\b(?:fullmatch|match|test|exec|Match|MatchString|is_match|matches!?)\(.*\$'
    - '^(?!not )(?!.*(?:is_(?:ascii|control)\(\)|\.(?:any|some)\())\$.*\.(?:match|matches|all|every|allMatch|isalnum|isalpha|isdigit|isdecimal|isnumeric|isidentifier|is_(?:ascii_)?(?:alpha\w*|digit|hexdigit))\('
    - '^(?!not )(?:all|[\w.]*is(?:Integer|Finite|SafeInteger))\(.*\$|^not [\w.]*isNaN\((?:Number\()?\$'
    - '^not .*\[\^.*\$'
    - '^(?!not ).*\.matcher\(.*\$.*\)\.matches\('
    - '^(?!not )(?:[\w.]*\.)?(?!(?i:_?(?:is_?)?(?:allowed|valid)_?(?:file\b|ext|type|mime|size)))\w*(?i:(?<!in)valid|(?<!dis)allow|(?<!un)safe|permitted|(?<!un)trusted|whitelist|is_?(?:ip|uuid|int|alpha|numeric|public|local_?(?:url|path))|ip_?(?:v4)?address|parse_?(?:ip|addr))\w*\(.*\$'

python:
  request:
    - '(?:(?:^|\.)(?:request|req)|^(?:web\.|Http)Request)\.(?:args|form|values|files|cookies|headers|json|data|body|stream|GET|POST|FILES|COOKIES|META|query|query_params|query_string|path_params|match_info|view_args|rel_url|params|media|referrer|full_path|path|url|get_json|get_data|get_param\w*|get_media|get_header|forms|matchdict|json_body|multipart|post|text|read|host|get_host)\b'
    - '^self\.get_(?:query_|body_)?arguments?\('
    - 'RequestParser\(\)\.parse_args\('
    - '^Request\.(?:query_params|path_params|json|form|body|cookies)\b'
    - '^self\.(?:kwargs|rfile)\b|\.(?:cleaned|validated)_data\b|^form\.\w+\.data$'
    - '^(?:websocket|ws)\.receive\w*\('
    - '^event(?:\[|\.get\()"(?:body|queryStringParameters|pathParameters|headers)"'
  routes:
    - '(?m:^@[\w.]+\.(?:route|get|post|put|patch|delete|api_route|websocket)\(\s*(?:path=)?["''](?:/|["'']))'
    - '(?m:^@(?:api_view\b|cherrypy\.expose|(?:route|get|post|put|patch|delete)\(\s*["'']/))'
    - '\bdef on_(?:get|post|put|patch|delete)\w*\(self, req\b'
    - '\bdef (?!_)\w+\(\s*request(?:: HttpRequest)?\s*,'
    - '\bdef (?:get|post|put|patch|delete|retrieve|update|destroy)\(\s*self,\s*request(?:: \w*Request)?\s*,'
  not_input_parameters:
    - '^(?:request|req|resp|response|db|session|conn|user|current_user|background_tasks|websocket|call_next)\b'
    - '\b(?:Depends|Security)\('
    - ':\s*(?:\w*(?:Request|Response|Session|Dep|Connection)|CurrentUser|BackgroundTasks)\s*$'
  number_types:
    - '^(?:Optional\[|Annotated\[|[lL]ist\[)?(?:int|float|bool|(?:uuid\.)?UUID4?|Decimal|date|datetime|Literal\[.*|PositiveInt|IPv\w+Address|\w+Enum)(?:\W|$)'
    - '\b(?:pattern|regex)='
  constrained_parameters:
    - '\b(?:pattern|regex)='
  constrained_fields:
    - 'add_argument\(\s*["''](\w+)[^\n]*\b(?:choices=|type=(?:int|float))'
    - '\b(\w+) = (?:\w+\.)?(?:Choice|TypedChoice|Integer|Float|Decimal|Boolean|Date|DateTime|UUID|Slug|Regex|Select)Field\('
  harmless:
    - '^\.value$'
  numbers:
    - '^(?:int|float|bool|abs|round|ord|(?:decimal\.)?Decimal|isinstance|type)\('
    - '\btype=(?:int|float)\b'
    - '\.(?:fromisoformat|strptime)\('
  accessors:
    - '\.(?:get|getlist|getone|pop|json|get_json|form|post|body|getenv)$'
  carriers:
    - '^(?:\[\]|str|bytes|list|tuple|set|sorted|reversed|enumerate|zip|iter|next|repr|min|max)$'
    - '(?:^|\.)(?:join|joinpath|with_name|with_suffix|abspath|realpath|normpath|expanduser|dirname|splitext|Path|PurePath|PurePosixPath)$'
    - '(?:^|\.)(?:urlparse|urlsplit|urljoin|urlunparse|unquote|unquote_plus|parse_qs|parse_qsl|URL|Request|unescape|gethostbyname|getaddrinfo)$'
    - '(?:^|\.)(?:\w*b64decode|unhexlify|fromhex|decompress|BytesIO|StringIO|dedent|replace|text|compile)$'
    - '\b(?:json\.loads?|yaml\.safe_load|re\.sub|shlex\.split|zipfile\.ZipFile|tarfile\.open)$'
  conversions:
    - '(?:^|\.)(?:str|bytes|encode|decode|strip|lower)\('
  normalisers:
    - '\.resolve\('
  joins:
    - '\.(?:joinpath|with_name|replace)$'
  formats:
    - '\.(?:format|format_map|substitute|safe_substitute)$'
  appends:
    - '\.(?:append|extend)$|StringIO\(\)\.write$'
  fallbacks:
    - '\b(?:getenv|get|environ\.setdefault)$'
  exits:
    - '(?:^|\.)(?:abort|exit)$'

typescript:
  request:
    - '(?:^|\.)(?:req|request|ctx|context|c\.req)\.(?:query|queries|body|params?|headers?|cookies|files?|url|originalUrl|path|payload|hostname|nextUrl|querystring|get|json|text|formData|parseBody|on|input|only|all|qs|valid)\b'
    - '^(?:express\.)?(?:Next|NextApi|Fastify)?Request\.(?:query|body|params|headers|cookies|nextUrl)\b'
    - '^\{\}\.request\.|\.(?:queryStringParameters|pathParameters)\b|\.getRequest(?:<\w+>)?\(\)\.(?:headers|query|body|params|cookies)\b'
    - '\.(?:queryParamMap|paramMap|queryParams)\b'
    - '^(?:formData|FormData)\.get'
    - '\.snapshot\.(?:query)?[pP]aram'
    - '^event\.(?:body|queryStringParameters|pathParameters|headers)\b'
    - '^(?:window\.|document\.)?location\.(?:search|hash|href)\b'
    - '^document\.(?:URL|referrer|documentURI)\b'
    - '(?:^|\.)(?:useSearchParams|useParams|useLocation|getQuery|readBody|getRouterParam)\('
    - '(?:^|\.)(?:router|route|useRouter\(\)|useRoute\(\))\.(?:query|params)\b'
    - '^(?:props\.)?searchParams(?:\.|\[)'
  not_request:
    - '\.files?(?:\[\w*\])?\.(?:path|filepath|filename|destination|tempFilePath)$'
    - '\.(?:req|request|ctx)\.user\b'
  handlers:
    - '^[^{]*\b(?:req|request|ctx)\b'
  routers:
    - '^(?:get|post|put|patch|delete|all|use)$'
  constrained_fields:
    - '\b(\w+): (?:z|v|Joi|yup|t|Type)\.(?:coerce\.)?(?i:enum|nativeEnum|picklist|literal|number|numeric|integer|int|boolean|date|uuid|string\(\)[^\n,]*?\.(?:regex|pattern|uuid|valid|oneOf|alphanum))\('
    - '\b(\w+): \{[^{}]{0,80}(?:\benum:|\bpattern:|type: ["''](?:integer|number))'
    - '@(?:IsIn|IsEnum|IsInt|IsUUID|Matches|IsAlphanumeric)\([^\n]*?\)\s+(?:@[^\n]*\s+)*(?:readonly )?(\w+)'
  listeners:
    - '(?i:^(?:socket|sock|ws|peer|client|conn)\.on$)'
  responses:
    - '\.(?:writeHead|status|sendStatus|sendFile|send|redirect|render)\('
  routes:
    - '\((?:_\w*|parent|root)(?:: \w+)?, (?:args\b|\{)'
    - '^(?:async )?\(\{.*\binput\b.*\}\) =>'
    - '\(\{\s*(?:\w+,\s*)*(?:body|query|params)\b.*\}(?:: \w+)?, (?!\{)\w+(?:: \w+)?(?:, next)?\)'
    - '\b(?:function (?:GET|POST|PUT|PATCH|DELETE|loader|action|getServerSideProps)|(?:GET|POST|PUT|PATCH|DELETE|loader|action|getServerSideProps) = (?:async )?)\(\s*(?:\w+(?:: \w+)?,\s*)?\{'
  not_input_parameters:
    - '^(?:_|_?parent|_?root|info|_?req|_?request|res|response|reply|next|user|session|locals|context|ctx|fetch)\b'
  input_parameters:
    - '^@(?:Query|Param|Body|Headers|UploadedFiles?|Args)\((?!.*Parse(?:Int|UUID|Enum|Bool|Float)Pipe)'
  number_types:
    - '^(?:number|boolean|bigint|Date)(?:\[\])?$'
  numbers:
    - '^(?:Number(?:\.\w+)?|Math\.(?:min|max|floor|ceil|round|abs)|parseInt|parseFloat|Boolean|BigInt|Date(?:\.\w+)?)\('
  accessors:
    - '\.(?:get|getAll|header|query|param|json|formData)$'
  carriers:
    - '^(?:\[\]|String|URL|URLSearchParams|Request|atob|unescape|decodeURI|decodeURIComponent|structuredClone)$'
    - '(?:^|\.)(?:join|resolve|normalize|realpath|realpathSync|relative|dirname|extname|concat|replace|replaceAll|lookup)$'
    - 'TextEncoder\(\)\.encode$'
    - '(?:^|\b)(?:JSON\.parse|url\.parse|qs\.parse|querystring\.parse|Buffer\.(?:from|concat)|Array\.from|Object\.(?:keys|values|entries|assign|fromEntries)|marked(?:\.parse)?)$'
  conversions:
    - '(?:^|\.)(?:String|toString|trim|toLowerCase|encode|from)\('
  normalisers:
    - '\b(?:resolve|join|relative)\('
  joins:
    - '\.(?:concat|replace|replaceAll)$'
  formats:
    - '\butil\.format$'
    - '(?:^|\.)sprintf$'
  appends:
    - '(?<!router)(?<!history)\.push$'
  maps:
    - '^(?:map|flatMap|forEach|filter|then|on|subscribe|reduce|some|every)$'
  transforms:
    - '^(?:map|flatMap|then)$'
  exits:
    - '^(?:process\.exit|ctx\.throw|notFound)$'

go:
  request:
    - '(?:^(?:r|req|request|http\.Request)|\.Request(?:\(\))?)\.(?:URL|Form|PostForm|MultipartForm|Header|Body|Host|RequestURI|FormValue|PostFormValue|FormFile|PathValue|Cookies?|Referer|UserAgent|MultipartReader|BasicAuth)\b'
    - '\.(?:URLParam\w*|(?:Query|Path|Header|Body)Parameter|(?:Post)?FormValue|PostValue|DefaultQuery|QueryParam|QueryArgs|PostArgs|PostBody)\('
    - '^(?:c|(?!context\.)\w+\.(?:Context|Ctx|RequestContext))\.(?:ReadJSON|Params?|Query\w*|DefaultQuery|GetQuery\w*|PostForm\w*|DefaultPostForm|GetPostForm\w*|FormValue|FormFile|FormParams|MultipartForm|GetHeader|GetRawData|Cookies?|Body|BodyParser|QueryParser|(?:Should|Must)?Bind\w*)\('
    - '^fiber\.Ctx\.Get\('
    - '^\w*pb\.\w+Request\.'
    - '\.Ctx\.Input\.(?:Param|Query|RequestBody)\b'
    - '\b(?:mux\.Vars|chi\.URLParam)\('
    - '^httprouter\.Params\.ByName\('
  handlers:
    - 'http\.Request\b|gin\.Context\b|echo\.Context\b|fiber\.Ctx\b'
  number_types:
    - '^(?:\*|\[\])?(?:u?int(?:8|16|32|64)?|float(?:32|64)|bool|error|uuid\.UUID|time\.(?:Time|Duration))$'
  numbers:
    - '^(?:strconv\.(?:Atoi|Parse(?:Int|Uint|Float))|u?int(?:8|16|32|64)?)\('
    - '\.(?:Params|Query)Int\('
  harmless:
    - '^(?:strconv\.(?:Itoa|Format\w+|ParseBool)|time\.\w+|cap)\('
  accessors:
    - '\.(?:Get|Query|Peek)$'
  carriers:
    - '^(?:\[\]|string|append|min|max)$'
    - '^(?:strings|bytes)\.(?:Join|To\w+|Trim\w*|Replace\w*|Split\w*|Fields|Cut\w*|New\w+|Title)$'
    - '^(?:file)?path\.(?:Join|Clean|Abs|Dir|Ext|FromSlash|ToSlash|EvalSymlinks|Rel)$'
    - '^url\.(?:Parse\w*|\w+Unescape|JoinPath)$'
    - '^(?:io|ioutil)\.(?:ReadAll|LimitReader|NopCloser)$'
    - '^(?:fmt\.Sprint(?:ln)?|http\.MaxBytesReader|net\.(?:JoinHostPort|SplitHostPort|Lookup\w+)|html\.UnescapeString)$'
    - '\.(?:New(?:Decoder|Reader|Scanner|Buffer\w*)|DecodeString)$|^regexp\.(?:Must)?Compile$'
  conversions:
    - '(?:^|\.)(?:string|String|TrimSpace|ToLower)\('
  formats:
    - '\.(?:Sprintf|Fprintf|Appendf)$'
    - '^(?:c|gin\.Context)\.String$'
  normalisers:
    - 'path\.Join\('
  constrained_fields:
    - '\b(\w+)\s+string\s+`[^`]*(?:binding|validate):"[^"]*\b(?:oneof|uuid|alpha|numeric|hostname|ip\b)'
  writes:
    - '\.Fprintf$'
  appends:
    - '\.WriteString$'
  fills:
    - '\.(?:Decode|Unmarshal|DecodeJSON|ReadJSON|ReadEntity|BodyParser|QueryParser|(?:Should|Must)?Bind\w*)$'
  exits:
    - '^(?:panic|os\.Exit|log\.(?:Fatal|Panic)\w*)$'

java:
  request:
    - '^(?:req|request|\w*(?:Servlet|Web|Server)Request)\.(?:getParameter\w*|getHeaders?|getQueryString|getCookies|getInputStream|getReader|getPathInfo|getRequestUR[IL]|getParts?|queryParams?|pathVariable|params|body)\('
    - '\.(?:get(?:Request|Query|Path)?Parameter(?:s|Map|Values)?|(?:query|path|form)Params?|queryString|getFirstHeader)\([^,]*\)'
    - '^PageParameters\.get\(|\bPart\.get(?:InputStream|SubmittedFileName)\('
    - '^(?:ctx|Context|RoutingContext)\.(?:queryParam|pathParam|formParam|header|body\w*|uploadedFile|cookie)\('
    - '^(?:exchange|HttpExchange)\.getRequest(?:URI|Body|Headers)\('
    - '\.request\(\)\.get(?:Param|Header)\('
  handlers:
    - '\b(?:req|request|ctx)\b'
  routes:
    - '@(?:Get|Post|Put|Patch|Delete|Request)Mapping\b|@(?:GET|POST|PUT|PATCH|DELETE)\b|@(?:Get|Post|Put|Patch|Delete)\('
  not_input_parameters:
    - '@(?:AuthenticationPrincipal|Context|Value|Auth|SessionAttribute|RequestAttribute)\b'
    - '\b(?:\w*Servlet(?:Request|Response)|HttpSession|Model\w*|Principal|Authentication|BindingResult|RedirectAttributes|Pageable|Locale|UserDetails|Jwt|File)\s+\w+$'
  constrained_parameters:
    - '@Pattern\b'
    - '@(?:RequestParam|PathVariable|QueryParam|PathParam)\b(?:\(.*\))? (?:final )?(?!String|Multipart|Object)[A-Z]\w+ \w+$'
  input_parameters:
    - '@(?:RequestParam|PathVariable|RequestBody|RequestHeader|CookieValue|RequestPart|ModelAttribute|QueryParam|PathParam|FormParam|HeaderParam|CookieParam|QueryValue|RestQuery|RestPath|RestForm|Body|Header|BeanParam|Argument)\b'
    - '\bMultipartFile\b'
  number_types:
    - '^(?:(?:List|Set|Optional)<)?(?:int|long|short|double|float|boolean|Integer|Long|Double|Boolean|UUID|BigDecimal|LocalDate\w*|Instant|@Pattern)>?$'
  harmless:
    - '\.getSize\(\)$'
  numbers:
    - '^(?:Integer|Long|Double|Float|Boolean|LocalDate\w*|Instant)\.\w+\('
    - '^(?!String\.)[A-Z]\w+\.valueOf\('
  accessors:
    - '\.get(?!Bytes$|FileName$|Name$|Canonical\w+$|Absolute\w+$)(?:[A-Z]\w*)?$'
  carriers:
    - '^(?:\[\]|String|StringBuilder|StringBuffer|File|URL|URI|InputSource|StreamSource|\w*InputStream|\w*Reader|\w+Resource|Http(?:Get|Post)|JSONObject)$'
    - '^(?:Paths\.get|Path\.of|URI\.create|String\.(?:valueOf|join)|(?:List|Set|Map)\.of|Arrays\.asList|ArrayList|Pattern\.compile|Optional\.of\w*|Objects\.requireNonNull\w*|StringUtils\.(?:cleanPath|trim\w*|getFilenameExtension)|FilenameUtils\.(?:getExtension|concat|normalize)|IOUtils\.to\w+|InetAddress\.get\w*ByName|UriComponentsBuilder\.from\w+)$'
    - '\.(?:resolve|resolveSibling|concat|replace|replaceAll|decode|decodeBase64|matcher|readValue|readTree|fromJson)$'
  conversions:
    - '(?:^|\.)(?:String|StringBuilder|StringBuffer|toString|valueOf|getBytes|toCharArray|trim|strip|toLowerCase|decode)\('
  joins:
    - '\.(?:resolve|resolveSibling|concat|replace|replaceAll)$'
  formats:
    - '\.(?:format|formatted|printf)$'
  appends:
    - '\.(?:append|add)$'
  fallbacks:
    - '\.(?:orElse|getOrDefault)$'
  maps:
    - '^(?:map|flatMap|forEach|filter|ifPresent)$'
  transforms:
    - '^(?:map|flatMap)$'

rust:
  request:
    - '\.(?:match_info|query_pairs|query_string)\('
    - '^(?:stream|socket|conn|(?:\w+\.)*TcpStream)\.read_[ui]\d+\w*\('
    - '^(?:req|request|(?:\w+\.)*(?:Http)?Request)\.(?:match_info|query_string|headers?|cookies?|uri|url|(?:get_)?params?|query|queries|path|body\w*|into_body|into_inner|form|parse_\w+)\('
  handlers:
    - '\b(?:Query|Path|Json|Form)<|Request\b'
  listeners:
    - '\.and\(\)\.(?:map|and_then|then)$'
  routes:
    - '#\[(?:\w+::)?(?:get|post|put|patch|delete|route)\('
    - '->\s*(?:Result<\s*)?(?:impl (?:warp::)?(?:Responder|IntoResponse|Reply)|HttpResponse)\b'
  not_input_parameters:
    - '^(?![^:]*:\s*(?:&(?:''\w+ )?str|String|Option<(?:String|&str)>|(?:web::)?(?:Bytes|Payload)|Vec<\w+>|HashMap<String, String>|\w+(?:Query|Params|Form|Body|Request|Input|Payload)|TempFile.*|Data<''_>)\s*$)'
  input_parameters:
    - ':\s*(?:Option<)?(?:\w+::)*(?:(?:Query|Path|Json|Form|RawQuery|TypedHeader|MultipartForm)<|(?:HeaderMap|Multipart|CookieJar|RawQuery)\s*$)'
  number_types:
    - '^&?(?:(?:\w+::)*(?:Path|Option|Vec)<)?\(?(?:(?:[iu](?:8|16|32|64|128|size)|f32|f64|bool|(?:uuid::)?Uuid|NaiveDate|(?:\w+::)*Ip(?:v[46])?Addr),? ?)+\)?>?$'
  numbers:
    - '\.filter\(char\.is_|\.read_[ui]\d+\w*\('
    - '\bfrom_[bln]e_bytes\('
    - '\.parse<(?!String|Url|Uri|PathBuf)\w+>\(|<[iuf](?:\d+|size)>\('
  accessors:
    - '\.(?:get|get_one|query|into_inner|headers|match_info|uri|next_field|var)$'
  carriers:
    - '^(?:\[\]|vec!|Some|Ok|concat!|Box\.new|Cursor\.new)$'
    - '(?:^|\.)(?:String|PathBuf|Path|Url|Uri|OsStr|Cow|Regex|Parser|QueryBuilder)\.(?:new|from\w*|parse)$'
    - '\.(?:join|with_file_name|replace|canonicalize|decode|from_utf8\w*|percent_decode\w*|from_str|from_slice|lookup_host)$'
  conversions:
    - '(?:^|\.)(?:as_\w+|to_string|to_owned|to_vec|into|into_bytes|clone|trim|unwrap|expect|to_lowercase|from|Some|Ok)\('
  joins:
    - '\.(?:join|with_file_name|replace)$'
  formats:
    - '^(?:\w+\.)?(?:format|formatdoc|write|writeln|e?println|info|warn|error|debug|trace)!$'
  fills:
    - '\.push_html$'
  writes:
    - '^write(?:ln)?!$'
  appends:
    - '\.(?:push_str|push|extend_from_slice)$'
  fallbacks:
    - '\.unwrap_or(?:_else)?$'
  maps:
    - '^(?:map|and_then|for_each|filter|filter_map|map_or|map_or_else|is_some_and|find)$'
  transforms:
    - '^(?:map|and_then|filter_map)$'
  exits:
    - '(?:^|\.)(?:panic!|bail!|unreachable!)$'
